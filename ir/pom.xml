<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>shaderstat</groupId>
    <artifactId>shaderstat</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>shaderstat-ir</artifactId>
  <description>The structured SSA form of a shader</description>

  <dependencies>
    <!-- For SPIR-V's constants alone: its native library is neither loaded nor shipped. -->
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-spvc</artifactId>
    </dependency>
    <dependency>
      <groupId>com.carrotsearch</groupId>
      <artifactId>hppc</artifactId>
      <!-- The last release that runs on JDK 17. -->
      <version>0.10.0</version>
    </dependency>
  </dependencies>
</project>
