package dev.tarn.engine.stream.pattern;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.stream.timed.TimedInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Emits a row for each match of a pattern, once the watermark has passed its end. That end is the
 * row's event time.
 */
public final class PatternOperator implements Operator {
  public static final String TOO_LATE = "too-late";

  /** The columns that come after the keys. */
  public static final List<Column> SPAN =
      List.of(
          new Column("match_start", DataType.Simple.TIMESTAMPTZ),
          new Column("match_end", DataType.Simple.TIMESTAMPTZ));

  private final PatternSettings settings;
  private final TimedInput input;
  private final Sequence sequence;
  private final List<Column> columns = new ArrayList<>();

  /**
   * Plans the search of an input that withdraws no row.
   *
   * @param describe gives the columns of a query, which knows the input by its name
   * @throws TarnException if a condition or a result is wrong
   */
  public PatternOperator(
      PatternSettings settings,
      TimedInput input,
      Function<String, List<Column>> describe,
      Session session) {
    this.settings = settings;
    this.input = input;
    this.sequence = Sequence.of(settings, input.input(), describe, session);
    settings.by().forEach(key -> columns.add(Column.find(sequence.columns(), key).orElseThrow()));
    columns.addAll(SPAN);
    columns.addAll(sequence.computed());
  }

  @Override
  public Map<String, Output> outputs() {
    Map<String, Output> outputs = new LinkedHashMap<>();
    outputs.put(NodeType.MAIN, new Output(columns, Edge.APPEND_ONLY));
    outputs.put(TOO_LATE, input.tooLate());
    return outputs;
  }

  @Override
  public Running open(Workbench bench) {
    return new Matching(settings, sequence, input, columns, bench);
  }
}
