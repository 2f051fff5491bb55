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

  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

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

  /** How many timed runs each side has, after one that warms it up. */
  public int repeats() {
    return repeats;
  }

  public Path newFolder() throws IOException {
    return Files.createDirectory(work.resolve("run" + folders++));
  }

  /** A JVM with the libraries and options that Tarn ships with. */
  public Child worker(Class<?> main, String... arguments) throws IOException {
    return java(main.getName(), arguments);
  }

  /** Runs one of the checkout's source files to its end, in such a JVM. */
  public void runSource(String file, String... arguments) throws IOException {
    try (Child child = java(checkout.resolve(file).toString(), arguments)) {
      child.output();
    }
  }

  private Child java(String main, String... arguments) throws IOException {
    Path options = checkout.resolve("benchmarks/harness/target/quick/dist/java.args");
    var command = new ArrayList<>(List.of(JAVA, "@" + options, main));
    command.addAll(List.of(arguments));
    return new Child(command, newFolder());
  }

  /** Spark, which takes SQL, with the lake of a project as its default catalog. */
  public Child spark(Path project) throws IOException {
    return peer(Peer.SPARK, "spark", project.resolve("lake"));
  }

  /** Flink, which takes SQL. */
  public Child flink() throws IOException {
    return peer(Peer.FLINK, "flink", newFolder());
  }

  private Child peer(Peer peer, String module, Path store) throws IOException {
    Path built = checkout.resolve("benchmarks/" + module + "/target/quick");
    return peer.start(built, store, newFolder(), "-Xms4g", "-Xmx4g", "-XX:+UseParallelGC");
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
