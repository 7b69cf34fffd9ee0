<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lamella</groupId>
    <artifactId>sample-mods</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>tips</artifactId>
  <description>A script that uses the economy's service.</description>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>js-engine</artifactId>
      <classifier>mod</classifier>
      <type>zip</type>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
