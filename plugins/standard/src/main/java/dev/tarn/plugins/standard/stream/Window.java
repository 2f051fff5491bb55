package dev.tarn.plugins.standard.stream;

import dev.tarn.engine.data.Durations;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.stream.window.Firing;
import dev.tarn.engine.stream.window.WindowMistake;
import dev.tarn.engine.stream.window.WindowOperator;
import dev.tarn.engine.stream.window.WindowSettings;
import dev.tarn.engine.stream.window.Windowing;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The {@code window} node. */
public final class Window implements NodeType {
  private static final String FOREVER = "forever";

  private static final Setting<String> WINDOW =
      Setting.required(
          "window",
          SettingType.choice("tumbling", "hopping", "sliding", "session", "global"),
          "How event time is cut: tumbling and sliding take a size, hopping also a slide, and"
              + " session a gap.");
  private static final Setting<Duration> SIZE =
      Setting.optional(
              "size", SettingType.PERIOD, "How long a tumbling, hopping or sliding window is.")
          .like("5m");
  private static final Setting<Duration> SLIDE =
      Setting.optional("slide", SettingType.PERIOD, "How often a hopping window starts.")
          .like("1m");
  private static final Setting<Duration> GAP =
      Setting.optional("gap", SettingType.PERIOD, "How long a session lasts after its last row.")
          .like("30m");
  private static final Setting<Duration> OFFSET =
      Setting.optional(
              "offset",
              SettingType.PERIOD,
              "Moves tumbling and hopping windows, which are otherwise aligned to midnight UTC of 1"
                  + " January 1970.")
          .folded();
  private static final Setting<List<String>> BY =
      Setting.optional(
          "by", SettingType.COLUMNS, "The columns for whose values there are separate windows.");
  private static final Setting<Map<String, Fragment>> COMPUTE =
      Setting.optional(
              "compute",
              new SettingType.MapOf<>(SettingType.TEXT, SettingType.AGGREGATE),
              "A name and an aggregate for each column.")
          .like("sum(amount)");
  private static final Setting<List<Chosen>> EARLY =
      Setting.optional(
          "early",
          TriggerForms.TYPE,
          "When a window fires before the watermark reaches its end; never, if none is given.");
  private static final Setting<List<Chosen>> LATE =
      Setting.optional(
          "late",
          TriggerForms.TYPE,
          "When a window fires for late rows; at each one, if none is given.");
  private static final Setting<String> ALLOWED_LATENESS =
      Setting.optional(
              "allowed-lateness",
              SettingType.TEXT,
              "How long after its end a window takes rows: a duration, or forever. Later ones leave"
                  + " by too-late.")
          .orElse(FOREVER)
          .like("1h");
  private static final Setting<String> PANES =
      Setting.optional(
              "panes",
              SettingType.choice("retracting", "accumulating", "discarding"),
              "Whether a window's next result withdraws the last, follows it, or has only the new"
                  + " rows.")
          .orElse("retracting");
  private static final Setting<String> EVENT_TIME =
      Setting.optional(
          "event-time",
          SettingType.COLUMN,
          "The column that says when a row happened. The rows of a stream carry a time already.");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "window",
          "Window",
          "Aggregates rows by stretches of event time. In a stream a window fires when the"
              + " watermark reaches its end, and by its triggers before and after that.",
          NodeSpec.Category.RESHAPE,
          "clock",
          NodeSpec.Inputs.ONE,
          List.of(
              WINDOW,
              SIZE,
              SLIDE,
              GAP,
              BY,
              COMPUTE,
              EARLY,
              LATE,
              ALLOWED_LATENESS,
              PANES,
              EVENT_TIME,
              OFFSET));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    WindowSettings settings =
        new WindowSettings(
            windowing(node),
            node.find(BY).orElse(List.of()),
            node.find(COMPUTE).orElse(Map.of()),
            node.find(EVENT_TIME).map(Sql::name),
            firing(node));
    try {
      return new Operation.Operate(
          WindowOperator.plan(settings, node.input(), node::describe, node.session(), node.zone()));
    } catch (WindowMistake e) {
      throw node.mistake(SPEC.setting(e.setting()).orElseThrow(), e.getMessage());
    }
  }

  @Override
  public String summary(Draft draft) {
    String slide = draft.text(SLIDE).isEmpty() ? "" : " every " + draft.text(SLIDE);
    String by = draft.items(BY).isEmpty() ? "" : " by " + String.join(", ", draft.items(BY));
    return ((draft.text(WINDOW) + " " + draft.text(SIZE) + draft.text(GAP)).strip() + slide + by)
        .strip();
  }

  @Override
  public List<String> outputs(Draft draft) {
    return List.of(MAIN, WindowOperator.TOO_LATE);
  }

  private static Windowing windowing(NodeContext node) {
    String kind = node.get(WINDOW);
    List<Setting<Duration>> taken =
        switch (kind) {
          case "tumbling" -> List.of(SIZE, OFFSET);
          case "hopping" -> List.of(SIZE, SLIDE, OFFSET);
          case "sliding" -> List.of(SIZE);
          case "session" -> List.of(GAP);
          default -> List.of();
        };
    for (Setting<Duration> setting : List.of(SIZE, SLIDE, GAP, OFFSET)) {
      if (node.find(setting).isPresent() && !taken.contains(setting)) {
        throw node.mistake(
            setting,
            "A %s window has no %s. Remove it, or choose another kind of window."
                .formatted(kind, setting.name()));
      }
    }
    long offset = node.find(OFFSET).map(Micros::of).orElse(0L);
    return switch (kind) {
      case "tumbling" -> Windowing.tumbling(length(node, SIZE), offset);
      case "hopping" -> new Windowing.Hopping(length(node, SIZE), length(node, SLIDE), offset);
      case "sliding" -> new Windowing.Sliding(length(node, SIZE));
      case "session" -> new Windowing.Sessions(length(node, GAP));
      default -> new Windowing.Global();
    };
  }

  private static long length(NodeContext node, Setting<Duration> setting) {
    Duration length = node.find(setting).orElse(Duration.ZERO);
    if (length.isZero() || length.toDays() > 1_000_000) {
      throw node.mistake(
          setting,
          "A %s window needs a %s from 1ms to 1000000d, such as %s."
              .formatted(node.get(WINDOW), setting.name(), setting.example()));
    }
    return Micros.of(length);
  }

  private static Firing firing(NodeContext node) {
    String lateness = node.get(ALLOWED_LATENESS).strip();
    Optional<Long> allowed =
        lateness.equals(FOREVER)
            ? Optional.of(Firing.FOREVER)
            : lateness.equals("0") ? Optional.of(0L) : Durations.parse(lateness).map(Micros::of);
    if (allowed.isEmpty()) {
      throw node.mistake(
          ALLOWED_LATENESS,
          "\"" + lateness + "\" is no duration. Write one such as 0s, 10m or 7d, or forever.");
    }
    List<Chosen> late = node.find(LATE).orElse(List.of());
    if (!late.isEmpty() && allowed.get() == 0) {
      node.warn(LATE, "No row is late while allowed-lateness is 0s, so this trigger never fires.");
    }
    return new Firing(
        TriggerForms.read(node, node.find(EARLY).orElse(List.of())),
        late.isEmpty() ? Firing.EACH_ROW : TriggerForms.read(node, late),
        allowed.get(),
        Firing.Panes.valueOf(node.get(PANES).toUpperCase(Locale.ROOT)));
  }
}
