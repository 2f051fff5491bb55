package dev.tarn.engine.lake.change;

import static dev.tarn.engine.lake.change.Target.FILE;
import static dev.tarn.engine.lake.change.Target.POSITION;
import static dev.tarn.engine.lake.change.Target.ROW_ID;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.ChangeSettings;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowChange;
import dev.tarn.engine.table.RowFilter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;

/** Removes and adds rows that are given by their values, each a number of times. */
public final class RowPatch {
  /** The column that says how many copies of a row to add or, if negative, to remove. */
  public static final String COPIES = Sql.name("tarn:copies");

  private static final String NUMBER = Sql.name("tarn:number");

  private final PendingTable table;
  private final String branch;
  private final TableMetadata definition;
  private final Delta delta;
  private final RowChange.Outcome outcome;

  /**
   * Writes the files for the head of a branch in {@code draft}.
   *
   * @param patch a table with the columns of {@code definition} and {@link #COPIES}, each row once
   * @param key a row that is added updates one that is removed if these columns are the same
   */
  public RowPatch(
      PendingTable table,
      Draft draft,
      String branch,
      TableMetadata definition,
      String patch,
      List<String> key,
      Scratch scratch) {
    this.table = table;
    this.branch = branch;
    this.definition = definition;
    WritePlan.requireWritable(table.name(), definition);
    Session session = table.session();
    List<Column> columns = TypeMapping.columns(definition.schema().asStruct());
    String going =
        "(SELECT *, row_number() OVER () AS %s FROM %s WHERE %s < 0)"
            .formatted(NUMBER, patch, COPIES);
    Target target =
        new Target(
            table.scanner(),
            Target.head(draft, definition, branch),
            branch,
            filter(session, columns, key, going),
            _ -> true);
    String removed =
        scratch.keep(
            "SELECT one.* FROM (%s) AS one JOIN %s AS other ON %s QUALIFY row_number() OVER (PARTITION BY %s ORDER BY %s, %s) <= -%s"
                .formatted(
                    target.rows(),
                    going,
                    same(Column.names(columns)),
                    NUMBER,
                    FILE,
                    POSITION,
                    COPIES));
    long gone = session.number("SELECT count(*) FROM " + removed);
    if (gone != session.number("SELECT coalesce(-sum(%s), 0) FROM %s".formatted(COPIES, going))) {
      throw TarnException.failed(
          "Conflict: %s of %s lacks some of the rows that are to be removed from it. No table was changed. Compare the versions with `tarn diff`."
              .formatted(branch, table.name()));
    }
    String coming =
        "SELECT * EXCLUDE (%1$s), unnest(range(%1$s)) AS %1$s FROM %2$s WHERE %1$s > 0"
            .formatted(COPIES, patch);
    String added = scratch.keep(withPredecessors(coming, removed, key));
    long come = session.number("SELECT count(*) FROM " + added);
    long updated = session.number("SELECT count(%s) FROM %s".formatted(FILE, added));
    this.outcome = new RowChange.Outcome(come - updated, updated, gone - updated);
    this.delta =
        new DeltaWriter(
                table, target, ChangeSettings.of(definition.properties(), RowChange.Command.MERGE))
            .write(
                "SELECT %s, %s FROM %s".formatted(FILE, POSITION, removed),
                Optional.of("FROM " + added).filter(_ -> come > 0));
  }

  /** A condition that the relations {@code one} and {@code other} agree in some columns. */
  public static String same(List<String> columns) {
    return columns.stream()
        .map(name -> "one.%1$s IS NOT DISTINCT FROM other.%1$s".formatted(Sql.name(name)))
        .collect(joining(" AND "));
  }

  /** What a row must be like to be one of a relation's. Without a key, the first column narrows. */
  public static RowFilter filter(
      Session session, List<Column> columns, List<String> key, String relation) {
    return new RowFilter.All(
        (key.isEmpty()
                ? columns.subList(0, 1)
                : columns.stream().filter(column -> key.contains(column.name())).toList())
            .stream()
                .map(
                    column ->
                        KeyRanges.of(
                            session, column, relation, Sql.name(column.name()), column.type()))
                .toList());
  }

  /** Pairs each row with one that it updates, whose file and lineage id it gets; else NULLs. */
  private static String withPredecessors(String coming, String removed, List<String> key) {
    if (key.isEmpty()) {
      return "SELECT *, CAST(NULL AS INTEGER) AS %s, CAST(NULL AS BIGINT) AS %s FROM (%s) ORDER BY 1"
          .formatted(FILE, ROW_ID, coming);
    }
    String numbered = "(SELECT *, row_number() OVER (PARTITION BY %s) AS %s FROM (%s))";
    String names = Sql.names(key);
    return "SELECT one.*, other.%s, other.%s FROM %s AS one LEFT JOIN %s AS other ON %s AND one.%6$s = other.%6$s ORDER BY %7$s"
        .formatted(
            FILE,
            ROW_ID,
            numbered.formatted(names, NUMBER, coming),
            numbered.formatted(names, NUMBER, "FROM " + removed),
            same(key),
            NUMBER,
            key.stream().map(name -> "one." + Sql.name(name)).collect(joining(", ")));
  }

  public RowChange.Outcome outcome() {
    return outcome;
  }

  /** Makes the snapshot, in the draft that the files were written for. */
  public void commit(Draft draft, Map<String, String> summary) {
    Map<String, String> all = new HashMap<>(summary);
    all.putAll(RowChanges.summary(outcome));
    delta.commit(draft, branch, definition, all);
  }

  /** Gives up the files, since the branch has moved. */
  public void retire(Draft draft) {
    delta.written().forEach(file -> table.dataFiles().retire(draft.io().real(file)));
  }
}
