<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lamella</groupId>
    <artifactId>sample-mods</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>arena</artifactId>
  <description>The components of a small game, and a command that draws its field.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>game-engine</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>game-engine</artifactId>
      <classifier>mod</classifier>
      <type>zip</type>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
