<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.hookbeans</groupId>
    <artifactId>hookbeans-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>

  <artifactId>guard</artifactId>
  <description>Sample: the ready-made guards, a rewrite and context for shell commands</description>

  <dependencies>
    <dependency>
      <groupId>dev.hookbeans</groupId>
      <artifactId>hookbeans-spring-boot-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hookbeans</groupId>
      <artifactId>hookbeans-guards</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hookbeans</groupId>
      <artifactId>hookbeans-test</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>guard</finalName>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
