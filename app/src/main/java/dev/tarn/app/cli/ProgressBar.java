package dev.tarn.app.cli;

import dev.tarn.engine.trace.RunState;
import java.util.Locale;

/** One line that a run redraws in place. It shows only on a terminal, and closing erases it. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 24;
  private static final String ERASE_LINE = "\r\u001B[K";

  // A line that wrapped in a narrow window could not be erased.
  private static final String WRAP_OFF = "\u001B[?7l";
  private static final String WRAP_ON = "\u001B[?7h";

  private final Terminal terminal;

  ProgressBar(Terminal terminal) {
    this.terminal = terminal;
  }

  void show(RunState state) {
    long rows =
        state.nodes().values().stream()
            .flatMap(node -> node.rows().values().stream())
            .max(Long::compare)
            .orElse(0L);
    draw(
        bar(state.fraction())
            + String.format(
                Locale.ROOT, "  %,d rows  %.1f s", rows, state.elapsed().toMillis() / 1000.0));
  }

  void show(double fraction) {
    draw(bar(fraction));
  }

  private static String bar(double fraction) {
    int filled = (int) Math.round(fraction * WIDTH);
    return "█".repeat(filled)
        + "░".repeat(WIDTH - filled)
        + String.format(Locale.ROOT, " %3.0f%%", fraction * 100);
  }

  /** Shows a line in place of the bar. */
  void draw(String line) {
    if (terminal.interactive()) {
      terminal.err().print(ERASE_LINE + (line.isEmpty() ? "" : WRAP_OFF + line + WRAP_ON));
      terminal.err().flush();
    }
  }

  @Override
  public void close() {
    draw("");
  }
}
