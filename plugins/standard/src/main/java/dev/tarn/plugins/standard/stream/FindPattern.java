package dev.tarn.plugins.standard.stream;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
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
import dev.tarn.engine.stream.pattern.PatternOperator;
import dev.tarn.engine.stream.pattern.PatternSettings;
import dev.tarn.engine.stream.pattern.PatternSettings.Kind;
import dev.tarn.engine.stream.pattern.PatternSettings.Term;
import dev.tarn.engine.stream.timed.TimedInput;
import dev.tarn.plugins.standard.transform.Clauses;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The {@code pattern} node. */
public final class FindPattern implements NodeType {
  /** Each costs a join. */
  private static final int MOST_ROWS = 32;

  private static final Setting<String> NAME =
      Setting.optional(
              "name",
              SettingType.TEXT,
              "What later steps and computed columns call the step's row.")
          .like("payment");
  private static final Setting<Long> TIMES =
      Setting.optional("times", new SettingType.Whole(1, MOST_ROWS), "How many such rows it takes.")
          .orElse(1L);

  /** Expressions, since a condition is checked against the input's own columns alone. */
  private static final Map<Kind, SettingType.Form> FORMS =
      new EnumMap<>(
          Map.of(
              Kind.WHEN,
              form(
                  "A later row", "when", "Takes the first later row that meets this.", NAME, TIMES),
              Kind.NEXT,
              form(
                  "The next row",
                  "next",
                  "Takes the very next row, which must meet this.",
                  NAME,
                  TIMES),
              Kind.NOT,
              form(
                  "No row",
                  "not",
                  "No row may meet this before the next step's row or, at the end, the time"
                      + " limit.")));

  private static final Setting<List<String>> BY =
      Setting.optional("by", SettingType.COLUMNS, "The columns that all rows of a match agree in.")
          .orElse(List.of());
  private static final Setting<List<Chosen>> STEPS =
      Setting.required(
          "steps",
          new SettingType.ListOf<>(
              new SettingType.OneOf("step", List.copyOf(FORMS.values()), List.of())),
          "The rows to look for, in the order of their event times.");
  private static final Setting<Duration> WITHIN =
      Setting.required(
              "within", SettingType.PERIOD, "The most time from a match's first row to its last.")
          .like("10m");
  private static final Setting<Map<String, Fragment>> COMPUTE =
      Setting.optional(
              "compute",
              new SettingType.MapOf<>(SettingType.TEXT, SettingType.EXPRESSION),
              "A name and an expression over the matched rows for each further column.")
          .orElse(Map.of())
          .like("large.amount - small.amount");
  private static final Setting<Boolean> OVERLAP =
      Setting.optional(
              "overlap",
              SettingType.FLAG,
              "Whether a match may start before the last row of the one before it.")
          .orElse(false)
          .folded();
  private static final Setting<String> EVENT_TIME =
      Setting.optional(
              "event-time",
              SettingType.COLUMN,
              "The column that says when a row happened. A stream's rows know that already.")
          .folded();

  private static final NodeSpec SPEC =
      new NodeSpec(
          "pattern",
          "Pattern",
          "Finds sequences of rows within a time limit, for each key. A step can also ask that no"
              + " row of some kind comes.",
          NodeSpec.Category.TRANSFORM,
          "activity",
          NodeSpec.Inputs.ONE,
          List.of(BY, STEPS, WITHIN, COMPUTE, OVERLAP, EVENT_TIME));

  private static SettingType.Form form(String title, String lead, String help, Setting<?>... more) {
    return new SettingType.Form(
        title,
        Setting.required(lead, SettingType.EXPRESSION, help).like("status = 'paid'"),
        List.of(more));
  }

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public List<String> outputs(Draft draft) {
    return List.of(MAIN, PatternOperator.TOO_LATE);
  }

  @Override
  public String summary(Draft draft) {
    List<String> steps = draft.items(STEPS);
    return steps.isEmpty()
        ? ""
        : Counts.of(steps.size(), "step")
            + (draft.text(WITHIN).isEmpty() ? "" : " within " + draft.text(WITHIN))
            + (draft.items(BY).isEmpty() ? "" : " by " + String.join(", ", draft.items(BY)));
  }

  @Override
  public Operation plan(NodeContext node) {
    TimedInput input = TimedInput.of(node, node.input(), node.find(EVENT_TIME));
    input.requireLasting();
    Map<String, String> compute = new LinkedHashMap<>();
    node.get(COMPUTE).forEach((name, expression) -> compute.put(name, expression.sql()));
    PatternSettings settings =
        new PatternSettings(
            node.get(BY), terms(node), Micros.of(node.get(WITHIN)), node.get(OVERLAP), compute);
    PatternOperator operator = new PatternOperator(settings, input, node::describe, node.session());
    Clauses.requireDistinct(
        node,
        compute.isEmpty() ? BY : COMPUTE,
        Column.names(requireNonNull(operator.outputs().get(MAIN)).columns()),
        List.of());
    return new Operation.Operate(operator);
  }

  private static List<Term> terms(NodeContext node) {
    List<Term> terms = new ArrayList<>();
    Set<String> names = new HashSet<>(Set.of("previous", Sql.fold(node.input().name())));
    node.input().columns().forEach(column -> names.add(Sql.fold(column.name())));
    for (Chosen step : node.get(STEPS)) {
      Kind kind = Kind.valueOf(step.form().lead().name().toUpperCase(Locale.ROOT));
      Setting<?> lead = step.form().lead();
      if (kind == Kind.NOT && terms.isEmpty()) {
        throw node.mistake(
            step, lead, "A pattern starts with a row, from which its time runs. Put a when first.");
      }
      if (kind == Kind.NEXT && !terms.isEmpty() && terms.getLast().kind() == Kind.NOT) {
        throw node.mistake(
            step, lead, "No row comes before the next one. Write when here, or remove the not.");
      }
      int times = Math.toIntExact(step.get(TIMES));
      for (int time = 0; step.find(NAME).isPresent() && time <= (times > 1 ? times : 0); time++) {
        String name = step.get(NAME) + (time == 0 ? "" : "_" + time);
        if (!names.add(Sql.fold(name))) {
          throw node.mistake(
              step,
              NAME,
              name + " already stands for a column, a row or the input. Choose another name.");
        }
      }
      terms.add(new Term(kind, step.find(NAME), step.get(lead).toString(), times));
    }
    if (terms.stream().mapToInt(Term::times).sum() > MOST_ROWS) {
      throw node.mistake(
          STEPS,
          "A pattern can ask for at most %s rows. To count more, use a sliding window."
              .formatted(MOST_ROWS));
    }
    return terms;
  }
}
