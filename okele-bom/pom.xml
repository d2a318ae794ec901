<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries it would force on its users. -->
  <groupId>dev.okele</groupId>
  <artifactId>okele-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <description>The versions of OKELE's modules</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-http</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-graph</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-extract</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-pdf</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-xlsx</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-llm</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-fusion</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-fusion</artifactId>
        <version>${project.version}</version>
        <type>test-jar</type>
      </dependency>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-all</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.okele</groupId>
        <artifactId>okele-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- "mvn spotless:apply" looks the prefix up in every module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
