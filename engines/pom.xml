<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lamella</groupId>
    <artifactId>lamella</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>engines</artifactId>
  <description>Mods that are products, on loader-api alone. Each is laid out in its target/mods, and attached as a zip.</description>
  <packaging>pom</packaging>

  <modules>
    <module>js-engine</module>
    <module>game-engine</module>
    <module>fleet</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>loader-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>loader-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>test-kit</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- An engine is packed as soon as it is compiled. Other modules depend on its zip, and Maven resolves that
           before their tests, also in a build that stops short of `package`. -->
      <id>engine</id>
      <activation>
        <file>
          <exists>src/main/mod/manifest.json</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <executions>
              <execution>
                <id>default-jar</id>
                <phase>process-classes</phase>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <configuration>
              <descriptors>
                <descriptor>${project.basedir}/../mod-assembly.xml</descriptor>
              </descriptors>
            </configuration>
            <executions>
              <execution>
                <id>folder</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <formats>
                    <format>dir</format>
                  </formats>
                  <finalName>mods</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                </configuration>
              </execution>
              <execution>
                <id>zip</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <formats>
                    <format>zip</format>
                  </formats>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
