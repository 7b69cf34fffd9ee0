<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lamella</groupId>
    <artifactId>engines</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>js-engine</artifactId>
  <description>Runs mods of the type js on GraalJS.</description>

  <properties>
    <!-- GraalInternals is written against this version. -->
    <graal.version>25.5.5.0.3</graal.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.graalvm.polyglot</groupId>
      <artifactId>polyglot</artifactId>
      <version>${graal.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.js</groupId>
      <artifactId>js-language</artifactId>
      <version>${graal.version}</version>
    </dependency>
    <dependency>
      <!-- WebGlobals names this version too. -->
      <groupId>org.webjars.npm</groupId>
      <artifactId>core-js</artifactId>
      <version>3.49.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- For GraalInternals. At run time a mod's libraries lie in an unnamed module, which exports all. -->
              <compilerArgs combine.children="append">
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.lang=dev.lamella.js</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.runtime=dev.lamella.js</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.runtime.objects=dev.lamella.js</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.js.parser.ir=dev.lamella.js</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
