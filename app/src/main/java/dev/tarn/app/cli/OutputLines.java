package dev.tarn.app.cli;

import dev.tarn.engine.problem.TarnException;
import java.io.PrintWriter;
import java.util.function.Consumer;

/** Prints a result's lines, and stops the command once nobody reads them. */
final class OutputLines implements Consumer<String> {
  /** How often to look whether the output is still read. Looking flushes it. */
  private static final int LINES_BETWEEN_CHECKS = 4096;

  private final PrintWriter out;
  private long lines;

  OutputLines(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void accept(String line) {
    out.println(line);
    if (++lines % LINES_BETWEEN_CHECKS == 0) {
      requireDelivered();
    }
  }

  void requireDelivered() {
    if (out.checkError()) {
      throw TarnException.failed(
          "Standard output was closed or is full, so not all rows were printed.");
    }
  }
}
