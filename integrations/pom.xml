<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lamella</groupId>
    <artifactId>lamella</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>integrations</artifactId>
  <description>Libraries that fit Lamella into an existing application or build. They use its public API alone.</description>
  <packaging>pom</packaging>

  <modules>
    <module>spring-boot-starter</module>
    <module>pf4j</module>
    <module>repositories</module>
    <module>junit</module>
    <module>maven-plugin</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>loader-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>test-kit</artifactId>
    </dependency>
  </dependencies>
</project>
