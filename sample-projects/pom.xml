<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tarn</groupId>
    <artifactId>tarn</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tarn-sample-projects</artifactId>
  <description>Sample projects, as data.</description>

  <build>
    <resources>
      <resource>
        <directory>.</directory>
        <targetPath>dev/tarn/samples</targetPath>
        <includes>
          <include>index.txt</include>
          <include>*/*.yaml</include>
          <include>*/pipelines/**</include>
          <include>*/data/**</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
