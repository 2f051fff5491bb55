package dev.tarn.engine.lake.change;

import static dev.tarn.engine.lake.change.Target.FILE;
import static dev.tarn.engine.lake.change.Target.POSITION;
import static dev.tarn.engine.lake.change.Target.ROW_ID;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.Nested;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowChange;
import dev.tarn.engine.table.RowChange.Action;
import dev.tarn.engine.table.RowChange.Clause;
import dev.tarn.engine.table.RowChange.Match;
import dev.tarn.engine.table.RowFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Works out which rows a {@link RowChange} removes and adds. Each kind of row has a query of its
 * own, whose expressions see only the side that such a row has.
 */
final class Merge {
  private static final String SOURCE_ROW = Sql.name("tarn:source row");
  private static final String DECISION = Sql.name("tarn:decision");
  private static final String CHOSEN = Nested.field(DECISION, "clause");
  private static final String REMOVES = Sql.name("tarn:removes");
  private static final String ADDS = Sql.name("tarn:adds");

  private final RowChange change;
  private final Schema schema;
  private final List<Column> columns;
  private final Session session;
  private final Scratch scratch;
  private final String alias;
  private final List<Column> sourceColumns;

  /**
   * The rows that go and come, and the files that were read to find them.
   *
   * @param concerned narrows any rows of the table to those that the source or a clause matches
   */
  record Result(
      Target target,
      String removed,
      Optional<String> added,
      RowChange.Outcome outcome,
      UnaryOperator<String> concerned) {}

  Merge(RowChange change, Schema schema, Session session, Scratch scratch) {
    this.change = change;
    this.schema = schema;
    this.columns = TypeMapping.columns(schema.asStruct());
    this.session = session;
    this.scratch = scratch;
    this.alias = Sql.name(change.alias());
    this.sourceColumns =
        change.source().map(source -> session.describe(source.query())).orElse(List.of());
  }

  /** Runs the change's queries over the files that {@code reading} gives for a filter. */
  Result run(Function<RowFilter, Target> reading) {
    List<RowFilter> filters = new ArrayList<>();
    clauses(Match.TABLE_ONLY).forEach(clause -> filters.add(clause.filter()));
    Optional<String> source = change.source().map(this::keep);
    source.ifPresent(kept -> filters.add(matchable(change.source().orElseThrow(), kept)));
    Target target = reading.apply(new RowFilter.Either(filters));
    String table = "(" + target.rows() + ") AS " + alias;
    UnaryOperator<String> typing =
        query -> query.replace(table, "(" + target.rows(List.of()) + ") AS " + alias);

    List<String> parts = new ArrayList<>();
    String unmatched = "true";
    if (source.isPresent()) {
      String from = relation(source.get());
      String on = change.source().orElseThrow().on();
      String pairs =
          decide(Match.BOTH, table + " JOIN " + from + " ON (" + on + ")", "true", typing);
      requireOneMatch(pairs, target);
      parts.add(pairs);
      if (!clauses(Match.SOURCE_ONLY).isEmpty()) {
        String isNew = "%1$s NOT IN (SELECT %1$s FROM %2$s)".formatted(SOURCE_ROW, pairs);
        parts.add(decide(Match.SOURCE_ONLY, from, isNew, typing));
      }
      unmatched =
          "NOT EXISTS (FROM %1$s WHERE %1$s.%2$s = %4$s.%2$s AND %1$s.%3$s = %4$s.%3$s)"
              .formatted(pairs, FILE, POSITION, alias);
    }
    if (!clauses(Match.TABLE_ONLY).isEmpty()) {
      parts.add(decide(Match.TABLE_ONLY, table, unmatched, typing));
    }
    return result(
        target,
        rows -> concerned(rows, source),
        parts.stream()
            .map(part -> "FROM " + part)
            .collect(joining(" UNION ALL BY NAME ", "(", ")")));
  }

  private String concerned(String rows, Optional<String> source) {
    String all = "SELECT %1$s.* FROM (%2$s) AS %1$s".formatted(alias, rows);
    String on = change.source().map(RowChange.Source::on).orElse("");
    List<String> parts = new ArrayList<>();
    source.ifPresent(kept -> parts.add("%s JOIN %s ON (%s)".formatted(all, relation(kept), on)));
    if (!clauses(Match.TABLE_ONLY).isEmpty()) {
      String isMatched =
          source
              .map(kept -> "EXISTS (FROM %s WHERE (%s))".formatted(relation(kept), on))
              .orElse("false");
      parts.add(
          clauses(Match.TABLE_ONLY).stream()
              .map(clause -> " WHEN (" + condition(clause) + ") THEN true")
              .collect(joining("", all + " WHERE CASE WHEN " + isMatched + " THEN false", " END")));
    }
    return change.scope().apply(String.join(" UNION ALL ", parts));
  }

  private Result result(Target target, UnaryOperator<String> concerned, String decided) {
    String removed =
        "SELECT %s %s, %s FROM %s WHERE %s"
            .formatted(onlyDeletesMatches() ? "DISTINCT" : "", FILE, POSITION, decided, REMOVES);
    String adding = "FROM %s WHERE %s".formatted(decided, ADDS);
    long added = count(adding);
    long updated = count(adding + " AND " + REMOVES);
    return new Result(
        target,
        removed,
        Optional.of(adding).filter(_ -> added > 0),
        new RowChange.Outcome(added - updated, updated, count(removed) - updated),
        concerned);
  }

  private long count(String query) {
    return session.number("SELECT count(*) FROM (" + query + ")");
  }

  private List<Clause> clauses(Match match) {
    return change.clauses().stream().filter(clause -> clause.match() == match).toList();
  }

  /** Keeps the columns by number, since one named {@code rowid} would hide DuckDB's. */
  private String keep(RowChange.Source source) {
    return scratch.keep(
        IntStream.range(0, sourceColumns.size())
            .mapToObj(i -> "c" + i)
            .collect(joining(", ", "FROM (" + source.query() + ") AS numbered(", ")")));
  }

  private String relation(String kept) {
    return "(SELECT *, rowid FROM %s) AS %s(%s, %s)"
        .formatted(
            kept,
            Sql.name(change.source().orElseThrow().alias()),
            Sql.names(Column.names(sourceColumns)),
            SOURCE_ROW);
  }

  /** What a row of the table must be like to match one of the source. */
  private RowFilter matchable(RowChange.Source source, String kept) {
    List<RowFilter> parts = new ArrayList<>(List.of(source.filter()));
    for (RowChange.Key key : source.keys()) {
      Column column = Column.find(columns, key.column()).orElseThrow();
      Column.find(sourceColumns, key.sourceColumn())
          .filter(found -> found.type() != DataType.Simple.VARCHAR || !scratch.isCollated(kept))
          .map(
              found ->
                  KeyRanges.of(
                      session, column, kept, "c" + sourceColumns.indexOf(found), found.type()))
          .ifPresent(parts::add);
    }
    return new RowFilter.All(parts);
  }

  /**
   * Keeps, for each row of {@code from}, where it came from, whether it goes, and what comes in its
   * place. One CASE picks the clause and computes its values, so that each expression is evaluated
   * once, and only for the rows that reach it.
   */
  private String decide(Match match, String from, String where, UnaryOperator<String> typing) {
    List<Clause> clauses = clauses(match);
    List<Assignments> assignments =
        clauses.stream()
            .map(clause -> new Assignments(change, clause.action(), schema, sourceColumns))
            .toList();
    // As a WHERE clause, a condition lets DuckDB skip row groups. Pairs are all needed.
    boolean filters = match != Match.BOTH && clauses.size() == 1;
    StringBuilder decision = new StringBuilder("CASE WHEN false THEN " + choice(-1, assignments));
    for (int i = 0; i < clauses.size(); i++) {
      decision.append(
          " WHEN (%s) THEN %s"
              .formatted(filters ? "true" : condition(clauses.get(i)), choice(i, assignments)));
    }
    String decided =
        change
            .scope()
            .apply(
                "SELECT %s, %s END AS %s FROM %s WHERE %s AND (%s)"
                    .formatted(
                        origin(match),
                        decision,
                        DECISION,
                        from,
                        where,
                        filters ? condition(clauses.getFirst()) : "true"));
    List<Integer> adding =
        IntStream.range(0, clauses.size()).filter(i -> adds(clauses.get(i))).boxed().toList();
    List<String> items = new ArrayList<>(List.of(FILE, POSITION, ROW_ID, SOURCE_ROW));
    items.add("%s AND %s IS NOT NULL AS %s".formatted(match != Match.SOURCE_ONLY, CHOSEN, REMOVES));
    items.add("list_contains(%s, %s) AS %s".formatted(adding, CHOSEN, ADDS));
    if (!adding.isEmpty()) {
      // The table's rows can be megabytes of SQL, and its columns are enough to tell the types.
      String typed = typing.apply(decided);
      items.addAll(newRow(match, adding, assignments, session.describe(typed).getLast().type()));
    }
    return scratch.keep(
        "SELECT %s FROM (%s) %s"
            .formatted(
                String.join(", ", items),
                decided,
                match == Match.BOTH || filters ? "" : "WHERE " + CHOSEN + " IS NOT NULL"));
  }

  /** A select list for the row that is added by whichever of the {@code adding} clauses applies. */
  private List<String> newRow(
      Match match, List<Integer> adding, List<Assignments> assignments, DataType decision) {
    List<Column> computed = ((DataType.Struct) decision).fields();
    List<String> row = new ArrayList<>();
    for (NestedField field : schema.columns()) {
      String name = Sql.name(field.name());
      Optional<String> old = match == Match.SOURCE_ONLY ? Optional.empty() : Optional.of(name);
      StringJoiner value = new StringJoiner(" ", "CASE " + CHOSEN + " ", " END");
      for (int clause : adding) {
        value.add(
            "WHEN %s THEN %s"
                .formatted(
                    clause,
                    assignments.get(clause).column(field, i -> slot(computed, clause, i), old)));
      }
      row.add(value + " AS " + name);
    }
    return row;
  }

  private String origin(Match match) {
    String none = "CAST(NULL AS BIGINT) AS ";
    return switch (match) {
      case BOTH -> alias + ".*, " + SOURCE_ROW;
      case TABLE_ONLY -> alias + ".*, " + none + SOURCE_ROW;
      case SOURCE_ONLY ->
          String.join(", ", none + FILE, none + POSITION, none + ROW_ID, SOURCE_ROW);
    };
  }

  /** A struct with a slot for each value of each clause, of which only one clause's are filled. */
  private static String choice(int clause, List<Assignments> all) {
    StringJoiner slots = new StringJoiner(", ", "{", "}").add("clause: " + clause);
    for (int i = 0; i < all.size(); i++) {
      List<String> values = all.get(i).values();
      for (int j = 0; j < values.size(); j++) {
        slots.add(slotName(i, j) + ": (" + (i == clause ? values.get(j) : "NULL") + ")");
      }
    }
    return slots.toString();
  }

  private static Column slot(List<Column> computed, int clause, int value) {
    String name = slotName(clause, value);
    return new Column(
        Nested.field(DECISION, name), Column.find(computed, name).orElseThrow().type());
  }

  private static String slotName(int clause, int value) {
    return "v" + clause + "_" + value;
  }

  private static String condition(Clause clause) {
    return clause.condition().orElse("true");
  }

  private static boolean adds(Clause clause) {
    return !(clause.action() instanceof Action.Delete);
  }

  /** Then it cannot matter which row of the source a row of the table is matched by. */
  private boolean onlyDeletesMatches() {
    List<Clause> matched = clauses(Match.BOTH);
    return matched.size() == 1
        && matched.getFirst().condition().isEmpty()
        && !adds(matched.getFirst());
  }

  private void requireOneMatch(String pairs, Target target) {
    if (clauses(Match.BOTH).isEmpty() || onlyDeletesMatches()) {
      return;
    }
    List<String> repeated =
        session.list(
            "SELECT %1$s, %2$s FROM %3$s GROUP BY ALL HAVING count(*) > 1 ORDER BY ALL LIMIT 1"
                .formatted(FILE, POSITION, pairs),
            row -> "%s = %s AND %s = %s".formatted(FILE, row.getLong(1), POSITION, row.getLong(2)));
    if (!repeated.isEmpty()) {
      List<String> keys =
          change.source().orElseThrow().keys().stream().map(RowChange.Key::column).toList();
      String row =
          RowText.first(
                  session,
                  keys.isEmpty() ? Column.names(columns) : keys,
                  "FROM (" + target.rows() + ") WHERE " + repeated.getFirst())
              .orElseThrow();
      throw TarnException.failed(
          ("The row of %s with %s matches more than one row of the source, so its change is not"
                  + " clear. Keep one row of the source for it, or tighten the ON condition.")
              .formatted(change.table(), row));
    }
  }
}
