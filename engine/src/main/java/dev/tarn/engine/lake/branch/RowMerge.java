package dev.tarn.engine.lake.branch;

import static dev.tarn.engine.lake.change.RowPatch.COPIES;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.change.RowPatch;
import dev.tarn.engine.lake.change.Scratch;
import dev.tarn.engine.lake.scan.Difference;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.schema.Conversion;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.RefOperation.Side;
import dev.tarn.engine.table.RowFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Works out by their values which rows a merge removes and adds. A change is a table of rows, each
 * with the number of copies that it adds, or removes if negative. So it does not matter which files
 * hold the rows, or by what commits they got there.
 */
final class RowMerge {
  private static final int MOST_SHOWN = 100;
  private static final int LONGEST_VALUE = 100;

  private final StoredTable table;
  private final TableMetadata definition;
  private final List<Column> columns;
  private final List<String> names;
  private final List<String> key;
  private final Scanner scanner;
  private final Session session;
  private final Scratch scratch;

  /**
   * Two changes made into one.
   *
   * @param patch the table of what to do to the target
   * @param disputed a query for the keys, or else the rows, that the two change in different ways
   */
  record Result(String patch, String ours, String theirs, String disputed) {}

  /**
   * Prepares merges that give rows the columns of {@code definition}.
   *
   * @param key empty if rows can be told apart only by all their values
   */
  RowMerge(
      PendingTable pending,
      StoredTable table,
      TableMetadata definition,
      List<String> key,
      Scratch scratch) {
    this.table = table;
    this.definition = definition;
    this.columns = TypeMapping.columns(definition.schema().asStruct());
    this.names = Column.names(columns);
    this.key = key;
    this.scanner = pending.scanner();
    this.session = pending.session();
    this.scratch = scratch;
  }

  /** What the source has done since the base, less what the target has done as well. */
  Result merge(Base base, Snapshot target, Snapshot source, Optional<Side> prefer) {
    String theirs = since(base, source, RowFilter.ANY);
    // Only those of the target's changes are read that could be of the same rows.
    if (key.isEmpty() && isEmpty(removals(theirs))) {
      return combine(scratch.keep("FROM " + theirs + " LIMIT 0"), theirs, prefer);
    }
    boolean narrows = !key.isEmpty() && base instanceof Base.At;
    return combine(
        since(
            base, target, narrows ? RowPatch.filter(session, columns, key, theirs) : RowFilter.ANY),
        theirs,
        prefer);
  }

  /** Whether the patch is the source's whole change, none of which the target has made too. */
  boolean takesAll(Result result) {
    return isEmpty("FROM " + minus(result.theirs(), result.patch()));
  }

  long countDisputed(Result result) {
    return session.number("SELECT count(*) FROM (" + result.disputed() + ")");
  }

  /** The first of the disputed changes, each after its branch and what it did. */
  Rows disputes(Result result, String target, String source) {
    String side = "SELECT %s AS \"tarn:side\", * FROM (%s)";
    String both =
        Stream.of(
                side.formatted(0, disputed(result.ours(), result)),
                side.formatted(1, disputed(result.theirs(), result)))
            .collect(joining(" UNION ALL "));
    List<List<@Nullable String>> rows =
        session.list(
            "SELECT [%s, %s][\"tarn:side\" + 1], if(%s < 0, 'removed', 'added'), %s FROM (%s) AS one ORDER BY %s LIMIT %s"
                .formatted(
                    Sql.text(target),
                    Sql.text(source),
                    COPIES,
                    names.stream()
                        .map(
                            name ->
                                "left(CAST(%s AS VARCHAR), %s)"
                                    .formatted(Sql.name(name), LONGEST_VALUE))
                        .collect(joining(", ")),
                    both,
                    Sql.names(identity()) + ", \"tarn:side\", " + COPIES,
                    MOST_SHOWN + 1),
            row -> {
              List<@Nullable String> values = new ArrayList<>();
              for (int i = 1; i <= names.size() + 2; i++) {
                values.add(row.getString(i));
              }
              return values;
            });
    List<Column> shown =
        new ArrayList<>(
            List.of(
                new Column("_branch", DataType.Simple.VARCHAR),
                new Column("_change", DataType.Simple.VARCHAR)));
    shown.addAll(columns);
    return new Rows(
        shown, rows.subList(0, Math.min(MOST_SHOWN, rows.size())), rows.size() > MOST_SHOWN);
  }

  private String disputed(String change, Result result) {
    return join("FROM " + change, "SEMI", result.disputed(), identity());
  }

  private List<String> identity() {
    return key.isEmpty() ? names : key;
  }

  /** With no preference, what is disputed goes back to the base, so that it stays in dispute. */
  private Result combine(String ours, String theirs, Optional<Side> prefer) {
    String gap = minus(theirs, ours);
    if (!key.isEmpty()) {
      String disputed =
          "FROM "
              + scratch.keep(
                  "SELECT DISTINCT %s FROM (%s)"
                      .formatted(
                          Sql.names(key),
                          join(
                              join("FROM " + gap, "SEMI", "FROM " + ours, key),
                              "SEMI",
                              "FROM " + theirs,
                              key)));
      String patch = join("FROM " + theirs, "ANTI", "FROM " + ours, key);
      String settled = join(settle(ours, gap, prefer), "SEMI", disputed, key);
      return new Result(scratch.keep(patch + " UNION ALL " + settled), ours, theirs, disputed);
    }
    String contested = join(removals(theirs), "SEMI", removals(ours), names);
    String none = "FROM " + theirs + " LIMIT 0";
    if (isEmpty(contested)) {
      return new Result(theirs, ours, theirs, none);
    }
    // Any row that is added may be what a removed one has become, so all must agree.
    if (isEmpty("FROM " + minus("(" + additions(theirs) + ")", "(" + additions(ours) + ")"))) {
      return new Result(scratch.keep(removals(gap)), ours, theirs, none);
    }
    return new Result(scratch.keep(settle(ours, gap, prefer)), ours, theirs, contested);
  }

  /** The change that gives the target the preferred side's rows. */
  private static String settle(String ours, String gap, Optional<Side> prefer) {
    return prefer
        .map(side -> "FROM %s WHERE %s".formatted(gap, side == Side.SOURCE))
        .orElseGet(() -> negated(ours));
  }

  /** The change from a base to a snapshot, for at least the rows that pass a filter. */
  private String since(Base base, Snapshot head, RowFilter filter) {
    return switch (base) {
      case Base.At(Optional<Snapshot> start) ->
          scratch.keep(net(between(state(start), state(Optional.of(head)), filter)));
      case Base.Shared _ -> {
        List<String> parts = new ArrayList<>();
        Base rest = base;
        while (rest instanceof Base.Shared(Base inner, Snapshot change)) {
          parts.add(negated("(" + made(change) + ")"));
          rest = inner;
        }
        parts.add("FROM " + since(rest, head, filter));
        yield scratch.keep(net(String.join(" UNION ALL ", parts)));
      }
      case Base.Joined(Base one, Snapshot other, Base older) -> {
        String sinceOne = since(one, head, filter);
        String ours = minus(since(older, head, filter), sinceOne);
        yield minus(sinceOne, combine(ours, since(older, other, filter), Optional.empty()).patch());
      }
    };
  }

  /** What one snapshot changed. An append tells that even if its parent has expired. */
  private String made(Snapshot change) {
    TableState state = state(Optional.of(change));
    if (!Replay.isAppend(change)) {
      return between(
          state(Optional.ofNullable(change.parentId()).map(definition::snapshot)),
          state,
          RowFilter.ANY);
    }
    List<DataFile> files = Replay.files(change, state.metadata(), state.io(), scanner);
    return whole(
        new TableState(
            state.name(), state.metadata(), state.io(), state.schema(), Optional.empty(), files));
  }

  /** A snapshot in the merged columns, or else in its own if its fields are not those. */
  private TableState state(Optional<Snapshot> snapshot) {
    TableMetadata own =
        snapshot
            .map(found -> BranchDefinition.at(table.metadata(), found))
            .filter(found -> !Replay.fits(found.schema(), definition.schema()))
            .orElse(definition);
    return new TableState(table.name(), own, table.io(), own.schema(), snapshot, List.of());
  }

  private String between(TableState from, TableState to, RowFilter filter) {
    if (!from.schema().sameSchema(definition.schema())
        || !to.schema().sameSchema(definition.schema())) {
      return whole(to) + " UNION ALL " + negated("(" + whole(from) + ")");
    }
    Difference difference = new Difference(from, to, scanner);
    return "SELECT %s, if(%s = 'INSERT', 1, -1) AS %s FROM (%s)"
        .formatted(
            Sql.names(names),
            Sql.name(difference.columns().getLast().name()),
            COPIES,
            difference.sql(filter));
  }

  /** All of a state's rows as additions, matched to the merged columns by name. */
  private String whole(TableState state) {
    return "SELECT %s, 1 AS %s FROM (%s)"
        .formatted(
            Conversion.selectList(
                table.name(), definition.schema(), TypeMapping.columns(state.schema().asStruct())),
            COPIES,
            scanner.sql(state, RowFilter.ANY));
  }

  private String minus(String change, String other) {
    return scratch.keep(net("FROM " + change + " UNION ALL " + negated(other)));
  }

  private static String negated(String change) {
    return "SELECT * REPLACE (-%1$s AS %1$s) FROM %2$s".formatted(COPIES, change);
  }

  private String net(String query) {
    return "SELECT %1$s, CAST(sum(%2$s) AS BIGINT) AS %2$s FROM (%3$s) AS parts GROUP BY %1$s HAVING sum(parts.%2$s) <> 0"
        .formatted(Sql.names(names), COPIES, query);
  }

  private static String removals(String change) {
    return "FROM %s WHERE %s < 0".formatted(change, COPIES);
  }

  private static String additions(String change) {
    return "FROM %s WHERE %s > 0".formatted(change, COPIES);
  }

  private static String join(String one, String kind, String other, List<String> on) {
    return "FROM (%s) AS one %s JOIN (%s) AS other ON %s"
        .formatted(one, kind, other, RowPatch.same(on));
  }

  private boolean isEmpty(String query) {
    return session.number("SELECT count(*) FROM (" + query + ")") == 0;
  }
}
