package dev.tarn.app.ide.canvas.diagram;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.StreamState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a card says about its node's problems and its part in the run.
 *
 * @param message what the mark means; empty if there is no mark
 * @param rows the rows counted at each output
 * @param verdicts for an audit, one for each rule
 * @param readings for a node of a stream, its figures
 */
public record CardStatus(
    Mark mark,
    String message,
    Map<String, Long> rows,
    List<RuleResult.Verdict> verdicts,
    List<Reading> readings) {
  public static final CardStatus NONE = new CardStatus(Mark.NONE, "", Map.of());

  private static final long LEAST_SHORTENED = 10_000_000;

  /** The sign in a card's corner. */
  public enum Mark {
    NONE,
    ERROR,
    WARNING,
    RUNNING,
    DONE,
    SKIPPED,
    HELD,
    FAILED,
    CANCELLED
  }

  CardStatus(Mark mark, String message, Map<String, Long> rows) {
    this(mark, message, rows, List.of(), List.of());
  }

  /** The status of each node that has one. A problem outranks what a run said, unless it failed. */
  public static Map<String, CardStatus> byNode(List<Problem> problems, Optional<RunState> run) {
    Map<String, CardStatus> statuses = new HashMap<>();
    run.ifPresent(
        state ->
            state
                .nodes()
                .forEach(
                    (name, node) ->
                        statuses.put(
                            name,
                            of(
                                    node,
                                    state
                                        .audit()
                                        .map(report -> report.results(name))
                                        .orElse(List.of()))
                                .in(name, state))));
    Map<String, List<Problem>> grouped = new HashMap<>();
    for (Problem problem : problems) {
      if (problem.place() instanceof Place.InNode place) {
        grouped.computeIfAbsent(place.node(), _ -> new ArrayList<>()).add(problem);
      }
    }
    grouped.forEach(
        (name, own) -> {
          Mark mark = own.stream().anyMatch(Problem::isError) ? Mark.ERROR : Mark.WARNING;
          String message = own.stream().map(Problem::message).collect(Collectors.joining("\n"));
          statuses.put(name, statuses.getOrDefault(name, NONE).marked(mark, message));
        });
    Optional<RunState.Failure> failure = run.flatMap(RunState::failure);
    failure
        .flatMap(RunState.Failure::node)
        .ifPresent(
            name ->
                statuses.put(
                    name,
                    statuses
                        .getOrDefault(name, NONE)
                        .marked(Mark.FAILED, failure.orElseThrow().message())));
    return statuses;
  }

  /** Whether the mark is one that the user has to do something about. */
  public boolean isProblem() {
    return mark == Mark.ERROR || mark == Mark.WARNING || mark == Mark.FAILED;
  }

  /** An output's count, short enough for a card; empty if it has none. */
  public String count(String port) {
    return Optional.ofNullable(rows.get(port)).map(CardStatus::spell).orElse("");
  }

  private CardStatus marked(Mark other, String why) {
    return new CardStatus(other, why, rows, verdicts, readings);
  }

  /** Adds a stream's figures, and shows that a node which would be running is paused. */
  private CardStatus in(String node, RunState run) {
    if (run.stream().isEmpty()) {
      return this;
    }
    StreamState stream = run.stream().orElseThrow();
    boolean isPaused = mark == Mark.RUNNING && stream.pace() == StreamState.Pace.PAUSED;
    return new CardStatus(
        isPaused ? Mark.HELD : mark,
        isPaused ? "Paused" : message,
        rows,
        verdicts,
        Reading.of(node, stream, run.status() == RunState.Status.RUNNING));
  }

  /** {@code rules} are the node's own, if it is an audit that has ended. */
  private static CardStatus of(RunState.NodeState node, List<RuleResult> rules) {
    if (!rules.isEmpty()) {
      Mark mark =
          switch (RuleResult.worst(rules)) {
            case PASSED -> Mark.DONE;
            case WARNED -> Mark.WARNING;
            case FAILED -> Mark.FAILED;
          };
      String broken =
          rules.stream()
              .filter(rule -> rule.verdict() != RuleResult.Verdict.PASSED)
              .map(rule -> "\n" + rule.title() + ": " + rule.finding())
              .collect(Collectors.joining());
      return new CardStatus(
          mark,
          RuleResult.tally(rules) + broken,
          Map.of(),
          rules.stream().map(RuleResult::verdict).toList(),
          List.of());
    }
    return switch (node.status()) {
      case RUNNING -> new CardStatus(Mark.RUNNING, "Running", node.rows());
      case DONE -> new CardStatus(Mark.DONE, "Done", node.rows());
      case SKIPPED -> new CardStatus(Mark.SKIPPED, "Skipped", node.rows());
      case REFUSED -> new CardStatus(Mark.HELD, "Held back by an audit", node.rows());
      case FAILED -> new CardStatus(Mark.FAILED, "Failed", node.rows());
      case CANCELLED -> new CardStatus(Mark.CANCELLED, "Stopped", node.rows());
    };
  }

  private static String spell(long count) {
    if (count < LEAST_SHORTENED) {
      return Counts.grouped(count);
    }
    return count < 999_950_000
        ? String.format(Locale.ROOT, "%.1f M", count / 1e6)
        : String.format(Locale.ROOT, "%.1f B", count / 1e9);
  }
}
