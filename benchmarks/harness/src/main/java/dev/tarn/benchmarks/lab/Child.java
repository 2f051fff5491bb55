package dev.tarn.benchmarks.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;

/** A process that is measured: a worker that answers requests, or a command that runs and ends. */
public final class Child implements AutoCloseable {
  private static final int LOG_LINES_SHOWN = 30;

  private final Process process;
  private final Path log;
  private final AtomicLong peakBytes = new AtomicLong();
  private final ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor();

  Child(List<String> command, Path folder) throws IOException {
    log = folder.resolve("errors.log");
    process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(log.toFile()).start();
    var _ = watch.scheduleWithFixedDelay(this::notePeak, 0, 25, MILLISECONDS);
  }

  /** Sends a worker one request, as words apart by tabs, and waits for its line after "=". */
  public String ask(String... words) throws IOException {
    BufferedWriter requests = process.outputWriter(UTF_8);
    requests.write(String.join("\t", words).replace('\n', ' ') + "\n");
    requests.flush();
    while (true) {
      String line = process.inputReader(UTF_8).readLine();
      if (line == null) {
        throw failure();
      }
      if (line.startsWith("=")) {
        notePeak();
        return line.substring(1);
      }
    }
  }

  /** Waits for a command to succeed, and gives what it printed. */
  String output() throws IOException {
    String output = process.inputReader(UTF_8).readAllAsString();
    if (process.onExit().join().exitValue() != 0) {
      throw failure();
    }
    return output;
  }

  /** The most memory that the process has held, native memory too; 0 where that is not known. */
  public long peakBytes() {
    return peakBytes.get();
  }

  private void notePeak() {
    try {
      for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
        if (line.startsWith("VmHWM:")) {
          peakBytes.accumulateAndGet(Long.parseLong(line.replaceAll("\\D", "")) * 1024, Math::max);
        }
      }
    } catch (IOException _) {
      // The process has ended, or this is not Linux.
    }
  }

  private IOException failure() throws IOException {
    List<String> lines =
        Files.readAllLines(log).stream().filter(line -> !line.startsWith("\tat ")).toList();
    return new IOException(
        String.join(
            "\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size())));
  }

  @Override
  public void close() {
    watch.close();
    process.destroy();
    process.onExit().join();
  }
}
