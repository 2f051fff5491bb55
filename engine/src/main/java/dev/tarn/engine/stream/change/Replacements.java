package dev.tarn.engine.stream.change;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Plain rows that tell of changes, as the changing stream that they stand for. It remembers the
 * rows that stand, so that each withdrawal is of a row as it was added, with the time that it had.
 *
 * @param own the input's columns that are part of a row
 * @param key with one, a row replaces the one that has its key, and an undo removes that; without,
 *     an undo removes the latest row that is like it
 * @param undo a condition on the input's rows
 */
public record Replacements(Input input, List<Column> own, List<String> key, String undo)
    implements Operator {
  private static final String UNDO = Sql.name("tarn:undo");
  private static final String TURN = Sql.name("tarn:turn");
  private static final String DEPTH = Sql.name("tarn:depth");
  private static final String NEXT = Sql.name("tarn:next");

  @Override
  public Map<String, Output> outputs() {
    return Map.of(NodeType.MAIN, new Output(own, Edge.changing(key)));
  }

  @Override
  public boolean takesPanes() {
    return !key.isEmpty();
  }

  @Override
  public Running open(Workbench bench) {
    List<Column> stored = new ArrayList<>(own);
    stored.add(new Column("tarn:time", DataType.Simple.BIGINT));
    stored.add(new Column("tarn:depth", DataType.Simple.BIGINT));
    StateTable standing = bench.table("rows", new StateTable.Shape(stored, identity()));
    return (inputs, _) -> Map.of(NodeType.MAIN, step(inputs.getFirst(), standing, bench));
  }

  private List<String> identity() {
    return key.isEmpty() ? Column.names(own) : key;
  }

  private Flow step(Flow flow, StateTable standing, Workbench bench) {
    Watermarks watermarks = doubled(flow.watermarks());
    if (flow.isEmpty()) {
      return Flow.empty(own, watermarks);
    }
    String names = Sql.names(Column.names(own));
    String arrived =
        bench
            .hold(
                bench.scoped(
                    "SELECT %s, %s, %s, coalesce(%s, false) AS %s, row_number() OVER () AS %s FROM (%s) AS %s"
                        .formatted(
                            names,
                            Carried.TIME,
                            Carried.PLACE,
                            undo,
                            UNDO,
                            TURN,
                            flow.rows(),
                            input.sql())))
            .rows();
    String keys = "SELECT " + Sql.names(identity()) + " " + arrived;
    String lives = bench.hold(lives(standing.matching(keys), arrived)).rows();
    standing.remove(keys);
    standing.add(
        "SELECT %s, %s, %s %s WHERE %s IS NULL".formatted(names, Carried.TIME, DEPTH, lives, NEXT));
    // A row that goes at the place where it came is left out.
    return bench
        .hold(
            "SELECT %1$s, %2$s %4$s WHERE %5$s >= 0 AND %5$s IS DISTINCT FROM %6$s UNION ALL SELECT %1$s, %3$s %4$s WHERE %6$s > %5$s"
                .formatted(
                    names,
                    Carried.of("2 * " + Carried.PLACE + " + 1", Carried.TIME, "1"),
                    Carried.of("2 * " + NEXT, Carried.TIME, "-1"),
                    lives,
                    Carried.PLACE,
                    NEXT))
        .flow(watermarks);
  }

  /**
   * Each row that stood or is added, with the place of what removes it. Rows that are alike form a
   * stack, in which an undo is at the depth of the row that it removes.
   */
  private String lives(String stood, String arrived) {
    String identity = Sql.names(identity());
    String order = Carried.PLACE + ", " + TURN;
    String depth =
        !key.isEmpty()
            ? "1"
            : "sum(if(%1$s, -1, 1)) OVER (PARTITION BY %2$s ORDER BY %3$s) + CAST(%1$s AS INTEGER)"
                .formatted(UNDO, identity, order);
    String unmatched =
        Sql.text("A row undoes one that is not there. Give a key, or mend the changes. The row: ");
    return """
    SELECT * FROM (
      SELECT *, lead(%1$s) OVER (PARTITION BY %2$s, %3$s ORDER BY %4$s) AS %5$s
      FROM (SELECT *, CAST(%6$s AS BIGINT) AS %3$s FROM (
        %7$s UNION ALL SELECT * EXCLUDE (%3$s), -1, false, %3$s FROM (%8$s))))
    WHERE if(%3$s < 1, error(%9$s || CAST(row(%2$s) AS VARCHAR)), NOT %10$s)
    """
        .formatted(
            Carried.PLACE, identity, DEPTH, order, NEXT, depth, arrived, stood, unmatched, UNDO);
  }

  /** The watermark over twice as many places, so that a withdrawal has one before its cause. */
  private static Watermarks doubled(Watermarks given) {
    Watermarks.Builder doubled = new Watermarks.Builder(given.start());
    for (int mark = 0; mark < given.marks(); mark++) {
      doubled.advance(2 * given.place(mark), given.value(mark));
    }
    return doubled.build(2 * given.extent());
  }
}
