package dev.tarn.app.cli;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.trace.Figures;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.StreamState;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows how a run is doing, and while its streams run, has Ctrl+C stop them with a checkpoint. */
final class StreamStatus implements AutoCloseable {
  /** How often a line goes to a log, where none can be redrawn. */
  private static final Duration LOG_EVERY = Duration.ofMinutes(1);

  private final Terminal terminal;
  private final ProgressBar bar;
  private final StreamOptions options;
  private final Cancellation cancellation;
  private Optional<Interrupts> interrupts = Optional.empty();
  private Duration nextLog = LOG_EVERY;

  StreamStatus(
      Terminal terminal, ProgressBar bar, StreamOptions options, Cancellation cancellation) {
    this.terminal = terminal;
    this.bar = bar;
    this.options = options;
    this.cancellation = cancellation;
  }

  synchronized void show(RunState state) {
    if (state.stream().isEmpty() || state.status() != RunState.Status.RUNNING) {
      bar.show(state);
      return;
    }
    if (interrupts.isEmpty()) {
      interrupts = Optional.of(new Interrupts(this::interrupted));
      if (options.follow()) {
        say("Following " + state.pipeline() + ". Ctrl+C stops it with a checkpoint.");
      }
    }
    String line = state.stream().orElseThrow().describe();
    bar.draw(line);
    if (!terminal.interactive() && state.elapsed().compareTo(nextLog) >= 0) {
      nextLog = state.elapsed().plus(LOG_EVERY);
      say(line);
    }
  }

  private synchronized void interrupted() {
    if (options.control().isStopping()) {
      cancellation.cancel();
    } else {
      options.control().stop();
      say("Stopping with a checkpoint. Ctrl+C again abandons the rows since the last one.");
    }
  }

  private void say(String line) {
    bar.draw("");
    terminal.err().println(line);
    terminal.err().flush();
  }

  /** What the summary says after the count of an output's rows. */
  static String beside(String output, long rows, StreamState stream) {
    TableName kept = stream.kept().get(output);
    if (kept != null) {
      return rows == 0 ? "" : "  kept in " + kept;
    }
    Figures node = stream.nodes().get(output);
    if (node == null || node.gauges().isEmpty()) {
      return "";
    }
    return Stream.of(
            node.watermark() == Micros.START
                ? ""
                : "watermark " + node.watermarkText(stream.zone()),
            node.lateText(),
            node.stateText().isEmpty() ? "" : "state " + node.stateText())
        .filter(part -> !part.isEmpty())
        .map(part -> "  " + part)
        .collect(joining());
  }

  @Override
  public synchronized void close() {
    interrupts.ifPresent(Interrupts::close);
  }
}
