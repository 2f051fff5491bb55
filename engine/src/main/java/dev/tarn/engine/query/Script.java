package dev.tarn.engine.query;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.BoundSql;
import dev.tarn.engine.sql.Scope;
import dev.tarn.engine.sql.SqlBinder;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.Statement;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Runs SQL statements against the lake, and stops at the first error. */
public final class Script {
  private final String text;
  private final Path folder;
  private final Lake lake;
  private final Session session;

  /** Takes the result of each statement, which it must read before it returns. */
  public interface Output {
    void accept(Result result, boolean isLast);
  }

  /** A statement failed. */
  public static final class Failure extends TarnException {
    private static final long serialVersionUID = 1L;

    private final transient Span span;

    private Failure(Kind kind, String message, Span span, TarnException cause) {
      super(kind, message, cause);
      this.span = span;
    }

    /** The part of the script at fault; the whole statement if no more is known. */
    public Span span() {
      return span;
    }
  }

  /** Paths of files in {@code text} start at {@code folder}. */
  public Script(String text, Path folder, Lake lake, Session session) {
    this.folder = folder;
    this.text = text;
    this.lake = lake;
    this.session = session;
  }

  public void run(Output output) {
    List<Statement> statements;
    try {
      statements = Statement.parse(text);
    } catch (SqlMistake e) {
      throw new Failure(e.kind(), e.getMessage(), e.span().orElse(new Span(0, text.length())), e);
    }
    if (statements.isEmpty()) {
      throw TarnException.invalid("There is no statement to run.");
    }
    for (int i = 0; i < statements.size(); i++) {
      boolean isLast = i == statements.size() - 1;
      switch (statements.get(i)) {
        case Statement.ShowTables _ -> output.accept(tables(), isLast);
        case Statement.Query query -> query(query, result -> output.accept(result, isLast));
      }
    }
  }

  private Result tables() {
    List<Column> columns =
        List.of(
            new Column("namespace", DataType.Simple.VARCHAR),
            new Column("name", DataType.Simple.VARCHAR));
    String rows =
        lake.tables().stream()
            .map(table -> "(" + Sql.text(table.namespace()) + ", " + Sql.text(table.name()) + ")")
            .collect(joining(", "));
    return new Result(
        session,
        columns,
        Sql.noRows(columns) + (rows.isEmpty() ? "" : " UNION ALL VALUES " + rows));
  }

  private void query(Statement.Query query, Consumer<Result> output) {
    LakeView view = lake.view();
    BoundSql bound;
    try {
      bound =
          new SqlBinder(new Scope.Console(folder), session, view, lake::tables)
              .bind(query.sql(), Syntax.QUERY);
    } catch (SqlMistake e) {
      throw new Failure(e.kind(), e.getMessage(), inScript(query, e.span()), e);
    }
    // As a subquery its columns get distinct names.
    String sql = "SELECT * FROM (" + bound.standalone() + ")";
    try {
      output.accept(new Result(session, session.describe(sql), sql));
    } catch (QueryException e) {
      TarnException explained = view.explain(e, session);
      if (!explained.equals(e)) {
        throw explained;
      }
      boolean neverRan = Set.of("Binder", "Catalog", "Parser").contains(e.type());
      throw new Failure(
          neverRan ? TarnException.Kind.INVALID : TarnException.Kind.FAILED,
          e.summary(),
          inScript(query, bound.blamed(e)),
          e);
    }
  }

  private static Span inScript(Statement.Query query, Optional<Span> span) {
    return span.map(part -> new Span(part.start() + query.offset(), part.end() + query.offset()))
        .filter(part -> part.start() >= query.span().start())
        .orElse(query.span());
  }
}
