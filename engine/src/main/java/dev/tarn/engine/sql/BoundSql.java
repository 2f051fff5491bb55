package dev.tarn.engine.sql;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.node.Operation.Reach;
import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.Optional;

/** A user's query or expression, checked, with its parameters filled in and its tables found. */
public final class BoundSql {
  private final Rewrite rewrite;
  private final String sql;
  private final List<TableReference> tables;
  private final List<String> relations;
  private final Reach reach;
  private final boolean isRandom;

  BoundSql(
      Rewrite rewrite,
      List<TableReference> tables,
      List<String> relations,
      Reach reach,
      boolean isRandom) {
    this.rewrite = rewrite;
    String result = rewrite.result();
    // A line comment at the end would swallow whatever follows.
    this.sql = result.contains("--") ? result + "\n" : result;
    this.tables = List.copyOf(tables);
    this.relations = List.copyOf(relations);
    this.reach = reach;
    this.isRandom = isRandom;
  }

  /** The same, for a text that was itself made by a rewrite of what the user typed. */
  BoundSql after(Rewrite earlier) {
    return new BoundSql(rewrite.after(earlier), tables, relations, reach, isRandom);
  }

  /** The SQL for DuckDB, in which lake tables go by the names in {@link #tables}. */
  public String sql() {
    return sql;
  }

  public List<TableReference> tables() {
    return tables;
  }

  /**
   * The folded name of an input for each time that a FROM clause reads it; twice in a recursion.
   */
  public List<String> relations() {
    return relations;
  }

  /**
   * How much of the input an expression needs: window functions and subqueries look beyond a row.
   */
  public Reach reach() {
    return reach;
  }

  public boolean isRandom() {
    return isRandom;
  }

  /** The whole query, with its tables defined. */
  public String standalone() {
    return TableReference.define(tables, TableReference::sql, sql);
  }

  /** The part of what the user typed that DuckDB blames, if it blames this SQL. */
  public Optional<Span> blamed(QueryException failure) {
    return failure
        .span()
        .flatMap(
            span -> {
              int start = failure.sql().lastIndexOf(sql, span.start());
              return start >= 0 && span.start() < start + sql.length()
                  ? Optional.of(rewrite.source(new Span(span.start() - start, span.end() - start)))
                  : Optional.empty();
            });
  }
}
