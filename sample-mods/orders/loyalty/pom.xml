<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lamella</groupId>
    <artifactId>orders</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>orders-loyalty</artifactId>
  <description>A mod that gives returning customers a discount.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>orders-service</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>loyalty</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${orders.dir}/home/mods</outputDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
