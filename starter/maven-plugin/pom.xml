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

  <artifactId>hookbeans-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>Hookbeans Maven Plugin</name>
  <description>Installs a hooks application, checks agent configuration and scans sources</description>
  <prerequisites>
    <maven>3.10</maven>
  </prerequisites>
  <properties>
    <module.name>dev.hookbeans.maven</module.name>
    <maven-plugin-tools.version>3.16.0</maven-plugin-tools.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.hookbeans</groupId>
      <artifactId>hookbeans-guards</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hookbeans</groupId>
      <artifactId>hookbeans-harness</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>3.10.3</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${maven-plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${maven-plugin-tools.version}</version>
        <configuration>
          <goalPrefix>hookbeans</goalPrefix>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
