<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lamella</groupId>
    <artifactId>lamella</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>compatibility</artifactId>
  <description>Checks that what was compiled against a release still links. The jar has that release's exported packages.</description>
  <packaging>pom</packaging>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>loader-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lamella</groupId>
      <artifactId>game-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
        <version>0.27.0</version>
        <configuration>
          <oldVersion>
            <file>
              <path>${project.basedir}/api-0.2.0.jar</path>
            </file>
          </oldVersion>
          <newVersions>
            <dependency>
              <groupId>dev.lamella</groupId>
              <artifactId>loader-api</artifactId>
              <version>${project.version}</version>
            </dependency>
            <dependency>
              <groupId>dev.lamella</groupId>
              <artifactId>loader-core</artifactId>
              <version>${project.version}</version>
            </dependency>
            <dependency>
              <groupId>dev.lamella</groupId>
              <artifactId>game-engine</artifactId>
              <version>${project.version}</version>
            </dependency>
          </newVersions>
          <parameter>
            <skipPomModules>false</skipPomModules>
            <!-- The release's internal classes are not in its jar here. -->
            <ignoreMissingClassesByRegularExpressions>
              <ignoreMissingClassesByRegularExpression>dev\.lamella\.(core|engine)\.[a-z]+\..*</ignoreMissingClassesByRegularExpression>
            </ignoreMissingClassesByRegularExpressions>
            <overrideCompatibilityChangeParameters>
              <!-- Callers link as before. It could matter only to a class with a second default method of that name. -->
              <overrideCompatibilityChangeParameter>
                <compatibilityChange>METHOD_ABSTRACT_NOW_DEFAULT</compatibilityChange>
                <binaryCompatible>true</binaryCompatible>
                <sourceCompatible>true</sourceCompatible>
                <semanticVersionLevel>MINOR</semanticVersionLevel>
              </overrideCompatibilityChangeParameter>
            </overrideCompatibilityChangeParameters>
            <excludes>
              <!-- Removed on purpose. CHANGELOG.md has the upgrade step of each. -->
              <exclude>dev.lamella.api.Mods#load(java.lang.String,boolean)</exclude>
              <exclude>dev.lamella.api.Mods#reload(java.lang.String,boolean)</exclude>
              <exclude>dev.lamella.api.Outcome#Outcome(java.util.List)</exclude>
              <exclude>dev.lamella.api.Manifest#Manifest(java.lang.String,java.util.Optional,java.lang.String,java.util.Optional,dev.lamella.api.Platform,boolean,dev.lamella.api.LoadingPhase,java.util.Optional,java.util.Optional,java.util.Map,java.util.List,java.util.List,java.util.List,java.util.List)</exclude>
              <exclude>dev.lamella.core.Lamella#complete(java.util.List)</exclude>
              <exclude>dev.lamella.core.Lamella#logLevels()</exclude>
              <!-- Mods inherits it, and the JVM resolves it there. -->
              <exclude>dev.lamella.api.Mods#EVERY_MOD</exclude>
            </excludes>
            <onlyModified>true</onlyModified>
            <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
          </parameter>
        </configuration>
        <executions>
          <execution>
            <id>what-users-call</id>
            <goals>
              <goal>cmp</goal>
            </goals>
          </execution>
          <execution>
            <!-- A new abstract method still links, but fails at its first call. -->
            <id>what-users-implement</id>
            <goals>
              <goal>cmp</goal>
            </goals>
            <configuration>
              <parameter>
                <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
                <includes>
                  <include>dev.lamella.api.Cancellable</include>
                  <include>dev.lamella.api.CommandHandler</include>
                  <include>dev.lamella.api.Extender</include>
                  <include>dev.lamella.api.ModEntry</include>
                  <include>dev.lamella.api.ModManager</include>
                  <include>dev.lamella.api.Registration</include>
                  <include>dev.lamella.engine.Command</include>
                </includes>
              </parameter>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
