package dev.tarn.benchmarks.lab;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Another engine, as a worker that takes SQL. Each has a module of its own beside the harness. */
public enum Peer {
  SPARK("dev.tarn.benchmarks.spark.SparkWorker"),
  FLINK("dev.tarn.benchmarks.flink.FlinkWorker");

  private final String main;

  Peer(String main) {
    this.main = main;
  }

  /**
   * Starts a worker.
   *
   * @param built the folder into which Maven built its module
   * @param store Spark's lake, or Flink's checkpoints
   * @param folder where it keeps its other files
   * @param options for the JVM
   */
  Child start(Path built, Path store, Path folder, String... options) throws IOException {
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
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "java.time",
            "java.io",
            "java.net",
            "java.text",
            "sun.nio.ch",
            "sun.util.calendar")
        .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.add(
        "--class-path="
            + built.resolve("classes")
            + File.pathSeparator
            + Files.readString(built.resolve("classpath")).strip());
    command.add(main);
    command.add(Files.createDirectories(store).toString());
    return new Child(command, folder);
  }
}
