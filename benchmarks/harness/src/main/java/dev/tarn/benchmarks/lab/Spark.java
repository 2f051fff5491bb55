package dev.tarn.benchmarks.lab;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts Spark with Iceberg, as a worker that takes SQL. */
public final class Spark {
  private Spark() {}

  /**
   * Starts a worker whose default catalog is the lake of a Tarn project.
   *
   * @param built the folder into which Maven built the Spark module
   * @param folder where it keeps its own files
   * @param options for the JVM
   */
  public static Child start(Path built, Path project, Path folder, String... options)
      throws IOException {
    var command = new ArrayList<>(List.of(options));
    command.addFirst(Lab.JAVA);
    command.add("--add-modules=jdk.incubator.vector");
    command.addAll(List.of("-Dstdin.encoding=UTF-8", "-Dstdout.encoding=UTF-8"));
    command.add("--enable-native-access=ALL-UNNAMED");
    command.add("--sun-misc-unsafe-memory-access=allow");
    Stream.of(
            "java.lang",
            "java.lang.invoke",
            "java.nio",
            "java.util",
            "sun.nio.ch",
            "sun.util.calendar")
        .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.add(
        "--class-path="
            + built.resolve("classes")
            + File.pathSeparator
            + Files.readString(built.resolve("classpath")).strip());
    command.add("dev.tarn.benchmarks.spark.SparkWorker");
    command.add(Files.createDirectories(project.resolve("lake")).toString());
    return new Child(command, folder);
  }
}
