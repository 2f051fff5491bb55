package dev.tarn.engine.lake.change;

import static dev.tarn.engine.lake.change.Target.FILE;
import static dev.tarn.engine.lake.change.Target.POSITION;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.FileQuery;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.PendingTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/**
 * Keeps a change's files true while other writers commit. Where the files that it read have
 * changed, it finds its rows again by their values, and conflicts only if those rows differ. That
 * needs no history, so it is also right after a rollback, and whichever engine moved the rows.
 */
final class PendingDelta {
  private static final String AGAIN = "Run again to change the table as it is now.";

  private final PendingTable table;
  private final Scratch scratch;
  private final Rule rule;
  private Target target;
  private Supplier<String> removed;
  private Delta delta;

  /**
   * What a change does to any state of its table.
   *
   * @param concerned narrows a query of {@link Target#rows} to those that the change applies to
   * @param refusesNewRows whether it conflicts with such rows that it has not seen
   * @param writer writes the change, given the places of the rows to remove
   */
  record Rule(
      UnaryOperator<String> concerned,
      boolean refusesNewRows,
      BiFunction<Target, Supplier<String>, Delta> writer) {}

  /**
   * Writes a change.
   *
   * @param scratch holds what the queries read, until the transaction ends
   * @param removed a query for {@link Target#FILE} and {@link Target#POSITION} of the rows that go,
   *     which is not built if whole files go unread
   */
  PendingDelta(
      PendingTable table, Scratch scratch, Rule rule, Target target, Supplier<String> removed) {
    this.table = table;
    this.scratch = scratch;
    this.rule = rule;
    this.target = target;
    this.removed = removed;
    this.delta = rule.writer().apply(target, removed);
  }

  /** The files as they were last written. */
  Delta latest() {
    return delta;
  }

  /**
   * The files that make the same change in {@code draft}, where the branch has this definition.
   * Throws a conflict if none can.
   */
  Delta in(Draft draft, TableMetadata definition) {
    Optional<Target> moved = target.movedIn(draft, definition);
    if (moved.isEmpty()) {
      return delta;
    }
    Target now = moved.get();
    List<Integer> places = target.numbersIn(now);
    List<Integer> gone = unmatched(places);
    List<Integer> come = unmatched(now.numbersIn(target));
    Set<String> touched =
        delta.touched().stream().map(file -> file.data().location()).collect(toSet());
    boolean holds =
        gone.stream().noneMatch(i -> touched.contains(target.files().get(i).data().location()));
    if (holds && (come.isEmpty() || !rule.refusesNewRows())) {
      return delta;
    }
    String by =
        Draft.head(draft.latest(), target.branch())
            .map(snapshot -> " (it is now at snapshot " + snapshot.snapshotId() + ")")
            .orElse("");
    if (!target.isReadable(gone)) {
      throw draft.conflict("expired files that this change has read" + by, AGAIN);
    }
    String pairs =
        scratch.keep(
            """
            SELECT old.file AS old_file, old.pos AS old_pos, new.file AS new_file, new.pos AS new_pos
            FROM (%s) AS old FULL JOIN (%s) AS new USING (content, twin)\
            """
                .formatted(identified(target, gone), identified(now, come)));
    String found = holds ? "" : "FROM " + scratch.keep(relocated(pairs, places));
    if (!holds && exists("FROM (%s) WHERE %s IS NULL".formatted(found, FILE))) {
      throw draft.conflict("changed or deleted a row that this change removes" + by, AGAIN);
    }
    if (rule.refusesNewRows() && exists("FROM " + pairs + " WHERE old_file IS NULL")) {
      throw draft.conflict("added rows that this change applies to" + by, AGAIN);
    }
    if (!holds) {
      Delta next = rule.writer().apply(now, () -> found);
      Set<String> outdated = delta.written();
      outdated.removeAll(next.written());
      outdated.forEach(file -> table.dataFiles().retire(draft.io().real(file)));
      target = now;
      removed = () -> found;
      delta = next;
    }
    return delta;
  }

  private static List<Integer> unmatched(List<Integer> numbers) {
    return IntStream.range(0, numbers.size()).filter(i -> numbers.get(i) < 0).boxed().toList();
  }

  /** The concerned rows of some files. Equal rows can stand in for each other, one for one. */
  private String identified(Target in, List<Integer> files) {
    String content =
        Stream.concat(
                in.state().schema().columns().stream().map(column -> Sql.name(column.name())),
                Stream.of(Target.ROW_ID))
            .map(column -> column + ", 'ASC NULLS LAST'")
            .collect(joining(", ", "create_sort_key(", ")"));
    return """
    SELECT *, row_number() OVER (PARTITION BY content ORDER BY file, pos) AS twin
    FROM (SELECT DISTINCT %s AS file, %s AS pos, %s AS content FROM (%s))\
    """
        .formatted(number(files), POSITION, content, rule.concerned().apply(in.rows(files)));
  }

  /** Where the rows to remove now lie; the file is NULL for one that is no more. */
  private String relocated(String pairs, List<Integer> places) {
    return """
    SELECT coalesce(new_file, nullif(%1$s, -1)) AS %2$s, coalesce(new_pos, %3$s) AS %3$s
    FROM (SELECT %2$s, %3$s FROM (%4$s)) LEFT JOIN %5$s ON old_file = %2$s AND old_pos = %3$s\
    """
        .formatted(number(places), FILE, POSITION, removed.get(), pairs);
  }

  private static String number(List<Integer> byFile) {
    return "CAST(%s AS INTEGER)"
        .formatted(FileQuery.byFile(byFile.stream().map(String::valueOf).toList(), FILE));
  }

  private boolean exists(String query) {
    return table.session().number("SELECT count(*) FROM (" + query + ")") > 0;
  }
}
