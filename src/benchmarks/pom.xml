<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.hookbeans</groupId>
    <artifactId>hookbeans-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hookbeans-benchmarks</artifactId>
  <description>Side-by-side timings: java -jar target/benchmarks.jar NAME</description>

  <dependencies>
    <dependency>
      <groupId>dev.hookbeans</groupId>
      <artifactId>hookbeans-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hookbeans</groupId>
      <artifactId>hookbeans-harness</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hookbeans</groupId>
      <artifactId>hookbeans-java</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hookbeans</groupId>
      <artifactId>hookbeans-rig</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>benchmarks</finalName>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <configuration>
          <mainClass>dev.hookbeans.benchmarks.Benchmarks</mainClass>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
