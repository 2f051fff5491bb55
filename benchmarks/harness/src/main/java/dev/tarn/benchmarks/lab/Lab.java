package dev.tarn.benchmarks.lab;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Starts the processes that jobs measure, times them, and owns the folder that they work in. */
public final class Lab implements AutoCloseable {
  /** Work that is timed. It is given a folder of its own, and gives an answer. */
  public interface Step {
    String run(Path folder) throws IOException;
  }

  /** Work that is not timed, which readies the folder of one repetition. */
  public interface Preparation {
    void prepare(Path folder) throws IOException;
  }

  /** A measure, with the folder and the answer of its last repetition. */
  public record Outcome(Measure measure, Path folder, String answer) {}

  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private final Path checkout;
  private final Path work;
  private final int repeats;
  private int folders;
  private long commandPeakBytes;

  public Lab(Path checkout, int repeats) throws IOException {
    this.checkout = checkout;
    this.repeats = repeats;
    // Beside the build, because the system's temporary folder may lie in memory.
    this.work = Files.createTempDirectory(checkout.resolve("benchmarks/harness/target"), "work");
  }

  public Path newFolder() throws IOException {
    return Files.createDirectory(work.resolve("run" + folders++));
  }

  /** A JVM with the libraries and options that Tarn ships with. */
  public Child worker(Class<?> main) throws IOException {
    Path options = checkout.resolve("benchmarks/harness/target/quick/dist/java.args");
    return new Child(List.of(JAVA, "@" + options, main.getName()), newFolder());
  }

  /** Spark, which takes SQL, with an empty Iceberg catalog named {@code lake}. */
  public Child spark() throws IOException {
    Path built = checkout.resolve("benchmarks/spark/target/quick");
    Path folder = newFolder();
    var command = new ArrayList<>(List.of(JAVA, "-Xms4g", "-Xmx4g", "-XX:+UseParallelGC"));
    command.add("--add-modules=jdk.incubator.vector");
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
    command.addAll(List.of("dev.tarn.benchmarks.spark.SparkWorker", folder.toString()));
    return new Child(command, folder);
  }

  /** Runs {@code tarn} in a folder, through the launcher, and gives what it printed. */
  public String tarn(Path folder, String... arguments) throws IOException {
    var command = new ArrayList<>(List.of(arguments));
    command.addFirst(checkout.resolve(File.separatorChar == '/' ? "tarn" : "tarn.cmd").toString());
    try (var child = new Child(command, folder)) {
      String output = child.output();
      commandPeakBytes = Math.max(commandPeakBytes, child.peakBytes());
      return output;
    }
  }

  /** Times requests to a worker, so the start of its JVM is left out. */
  public Outcome time(Child worker, Preparation preparation, Step step) throws IOException {
    return repeat(preparation, step, worker::peakBytes);
  }

  /** Times a {@code tarn} command from the launcher's start to the process's end. */
  public Outcome timeCommand(Preparation preparation, String... arguments) throws IOException {
    Preparation forgettingPeak =
        folder -> {
          preparation.prepare(folder);
          commandPeakBytes = 0;
        };
    return repeat(forgettingPeak, folder -> tarn(folder, arguments), () -> commandPeakBytes);
  }

  /** Repeats a request that a worker answers with frames a second. */
  public Measure frameRate(Child worker, String request) throws IOException {
    worker.ask(request);
    var rates = new ArrayList<Double>();
    while (rates.size() < repeats) {
      rates.add(Double.valueOf(worker.ask(request)));
    }
    return new Measure(rates, Measure.Unit.FRAMES_A_SECOND, worker.peakBytes());
  }

  /** Fails the job unless a side gave the right answer. */
  public static void expect(String side, String answer, String expected) throws IOException {
    if (!answer.equals(expected)) {
      throw new IOException(side + " answered " + answer + ", not " + expected);
    }
  }

  private Outcome repeat(Preparation preparation, Step step, LongSupplier peakBytes)
      throws IOException {
    var seconds = new ArrayList<Double>();
    while (true) {
      Path folder = newFolder();
      preparation.prepare(folder);
      long start = System.nanoTime();
      String answer = step.run(folder);
      seconds.add((System.nanoTime() - start) / 1e9);
      if (seconds.size() > repeats) {
        List<Double> warm = seconds.subList(1, seconds.size());
        return new Outcome(
            new Measure(warm, Measure.Unit.SECONDS, peakBytes.getAsLong()), folder, answer);
      }
      delete(folder);
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList().reversed()) {
        Files.delete(file);
      }
    }
  }

  @Override
  public void close() throws IOException {
    delete(work);
  }
}
