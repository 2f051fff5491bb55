package dev.tarn.engine.stream.window;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A window, as planned. */
public final class WindowOperator implements Operator {
  /** The output for rows that a window of theirs no longer takes. */
  public static final String TOO_LATE = "too-late";

  private static final long MOST_WINDOWS_A_ROW = 10_000;

  /** A window takes about a fifth of this, which leaves room for other nodes and for a step. */
  private static final int HEAP_BYTES_A_WINDOW = 2048;

  private final Design design;

  private WindowOperator(Design design) {
    this.design = design;
  }

  /**
   * Checks settings against their input. Over a bounded input every window fires once.
   *
   * @param describe gives the columns of a query over the input, and throws if it does not bind
   * @throws WindowMistake if the settings make no sense, or would give wrong results
   */
  public static WindowOperator plan(
      WindowSettings given,
      Input input,
      Function<String, List<Column>> describe,
      Session session,
      ZoneId zone) {
    WindowSettings settings =
        input.edge().isStream()
            ? given
            : new WindowSettings(
                given.windowing(), given.by(), given.compute(), given.eventTime(), Firing.ONCE);
    checkShape(settings);
    Edge edge = edge(settings);
    if (input.edge().withdraws() && edge.kind() != EdgeKind.APPEND_ONLY && !edge.withdraws()) {
      throw new WindowMistake(
          "panes",
          "Rows of %s can be withdrawn, which only retracting panes pass on. Set panes: retracting."
              .formatted(input.name()));
    }
    Measures measures = Measures.plan(settings, input, describe, session);
    return new WindowOperator(
        new Design(settings, input, time(settings, input, describe, zone), measures, edge));
  }

  @Override
  public Map<String, Output> outputs() {
    Map<String, Output> outputs = new LinkedHashMap<>();
    outputs.put(NodeType.MAIN, new Output(design.measures().columns(), design.edge()));
    outputs.put(TOO_LATE, new Output(design.tooLateColumns(), Edge.APPEND_ONLY, design.drops()));
    return outputs;
  }

  @Override
  public Running open(Workbench bench) {
    return open(
        bench, (int) Math.min(1 << 28, Runtime.getRuntime().maxMemory() / HEAP_BYTES_A_WINDOW));
  }

  Running open(Workbench bench, int mostInMemory) {
    return new RunningWindow(design, bench, mostInMemory);
  }

  private static void checkShape(WindowSettings settings) {
    if (settings.windowing() instanceof Windowing.Hopping(long size, long slide, long _)) {
      if (slide > size) {
        throw new WindowMistake(
            "slide",
            "Rows between two windows would be in neither. Give a slide no longer than the size.");
      }
      if (Math.ceilDiv(size, slide) > MOST_WINDOWS_A_ROW) {
        throw new WindowMistake(
            "slide",
            "Each row would be in more than 10,000 windows. Give a longer slide, or use a sliding"
                + " window.");
      }
    }
    Set<String> names = new HashSet<>();
    for (String name : concat(settings.bounds(), settings.by())) {
      if (!names.add(Sql.fold(name))) {
        throw new WindowMistake(
            "by", "The window makes a column " + name + " itself. Rename the input's first.");
      }
    }
    for (String name : settings.compute().keySet()) {
      if (!names.add(Sql.fold(name))) {
        throw new WindowMistake(
            "compute", "Two columns would be named " + name + ". Give one of them another name.");
      }
    }
    if (names.isEmpty()) {
      throw new WindowMistake("compute", "Fill in compute with a name and an aggregate.");
    }
  }

  private static Edge edge(WindowSettings settings) {
    Firing firing = settings.firing();
    List<String> key = concat(settings.bounds(), settings.by());
    // A global window never closes, so each run that drains fires it again.
    if (firing.early().isEmpty() && firing.allowedLateness() == 0 && !settings.bounds().isEmpty()) {
      return new Edge(EdgeKind.APPEND_ONLY, key, true);
    }
    boolean merges = settings.windowing() instanceof Windowing.Sessions;
    return switch (firing.panes()) {
      case RETRACTING -> new Edge(EdgeKind.CHANGING, key, true);
      case ACCUMULATING -> new Edge(EdgeKind.ACCUMULATING_PANES, merges ? List.of() : key, true);
      case DISCARDING -> new Edge(EdgeKind.DISCARDING_PANES, List.of(), true);
    };
  }

  private static String time(
      WindowSettings settings, Input input, Function<String, List<Column>> describe, ZoneId zone) {
    if (settings.bounds().isEmpty()) {
      return "0";
    }
    if (settings.eventTime().isEmpty()) {
      if (!input.edge().isStream()) {
        throw new WindowMistake(
            "event-time",
            "%s is no stream, so its rows carry no time. Set event-time to a date or timestamp column."
                .formatted(input.name()));
      }
      if (input.edge().withdraws() && !input.edge().hasPanes()) {
        throw new WindowMistake(
            "event-time",
            "A row of %s may be withdrawn at another time than it was added, and so from another window. Set event-time to a date or timestamp column."
                .formatted(input.name()));
      }
      return Carried.TIME;
    }
    String value = settings.eventTime().get();
    DataType type = describe.apply("SELECT " + value + " FROM " + input.sql()).getFirst().type();
    String micros =
        Micros.sql(value, type, zone)
            .orElseThrow(
                () ->
                    new WindowMistake(
                        "event-time",
                        "%s is of type %s. Give a date or a timestamp; a cast node makes one."
                            .formatted(value, type.label())));
    return "coalesce(%s, error(%s))"
        .formatted(
            micros,
            Sql.text(
                "A row has no finite time in %s, so it is in no window. Filter such rows out first."
                    .formatted(value)));
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
