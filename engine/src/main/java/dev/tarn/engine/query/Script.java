package dev.tarn.engine.query;

import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.Fragment;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs SQL statements against the lake, and stops at the first error. */
public final class Script {
  private final String text;
  private final Path folder;
  private final Lake lake;
  private final Optional<Audits> audits;
  private final Session session;
  private final Optional<Streams> streams;

  /** Takes what each statement has to show. */
  public interface Output {
    /** Hears that a statement is about to run. */
    default void begin(Statement statement) {}

    /** Takes a statement's rows, which it must read before it returns. */
    void accept(Result result, boolean isLast);

    /** Takes the one line that a statement without rows says of what it did. */
    default void tell(String message) {}

    /**
     * Takes more rows of a result that keeps growing, which it must read before it returns. The
     * first call has the columns and no rows. A stream that ends is {@link #tell told} of.
     */
    default void grow(Result more, long count) {
      accept(more, false);
    }

    /** Whether a stream should have its withdrawals, and the column {@link Streams#UNDO}. */
    default boolean wantsWithdrawals() {
      return false;
    }
  }

  /** Runs the queries that are in streaming SQL, or read a stream. */
  public interface Streams {
    /** A column that is true for a withdrawal. */
    String UNDO = "tarn:undo";

    boolean takes(Fragment query);

    /** Throws a {@link SqlMistake}, with its place in the script, if the query has one. */
    void check(Fragment query);

    void run(Fragment query, Output output, boolean isLast);
  }

  /** A statement failed. */
  public static final class Failure extends TarnException {
    private static final long serialVersionUID = 1L;

    private final transient Span span;

    Failure(Kind kind, String message, Span span, TarnException cause) {
      super(kind, message, cause);
      this.span = span;
    }

    /** The part of the script at fault; the whole statement if no more is known. */
    public Span span() {
      return span;
    }
  }

  /**
   * Paths of files in {@code text} start at {@code folder}. Only a project has audits and streams.
   */
  public Script(
      String text,
      Path folder,
      Lake lake,
      Optional<Audits> audits,
      Optional<Streams> streams,
      Session session) {
    this.streams = streams;
    this.audits = audits;
    this.folder = folder;
    this.text = text;
    this.lake = lake;
    this.session = session;
  }

  /** Runs nothing if the script does not parse, or leaves a transaction unfinished. */
  public void run(Output output) {
    List<List<Statement>> transactions;
    try {
      transactions = transactions(Statement.parse(text));
    } catch (SqlMistake e) {
      throw new Failure(e.kind(), e.getMessage(), e.span().orElse(new Span(0, text.length())), e);
    }
    if (transactions.isEmpty()) {
      throw TarnException.invalid("There is no statement to run.");
    }
    Statement last = transactions.getLast().getLast();
    for (List<Statement> statements : transactions) {
      try (LakeTransaction transaction = lake.begin(lake.view(), session)) {
        for (Statement statement : statements) {
          output.begin(statement);
          Step step =
              new Step(
                  statement.span(),
                  folder,
                  session,
                  transaction,
                  audits.filter(_ -> statements.size() == 1));
          try {
            if (statement instanceof Statement.Query query
                && streams.filter(it -> it.takes(query.query())).isPresent()) {
              if (statements.size() > 1) {
                throw TarnException.invalid(
                    "A streaming query reads what is committed. Put it outside BEGIN ... COMMIT.");
              }
              streams.get().run(query.query(), output, statement.equals(last));
              continue;
            }
            Outcome outcome = execute(statement, step);
            if (statements.size() == 1) {
              transaction.commit();
            }
            switch (outcome) {
              case Outcome.Shown(Result result) -> output.accept(result, statement.equals(last));
              case Outcome.Told(String message) -> output.tell(message);
            }
          } catch (TarnException e) {
            throw step.blame(e);
          }
        }
      }
    }
  }

  /** Groups the statements: those from BEGIN to its end together, and each of the others alone. */
  static List<List<Statement>> transactions(List<Statement> statements) {
    List<List<Statement>> groups = new ArrayList<>();
    boolean isOpen = false;
    for (Statement statement : statements) {
      if (statement instanceof Statement.Begin && isOpen) {
        throw new SqlMistake(
            "Transactions do not nest. End the first with COMMIT or ROLLBACK.", statement.span());
      }
      if (statement instanceof Statement.End && !isOpen) {
        throw new SqlMistake("There is no BEGIN before this.", statement.span());
      }
      if (!isOpen) {
        groups.add(new ArrayList<>());
      }
      groups.getLast().add(statement);
      isOpen =
          statement instanceof Statement.Begin || (isOpen && !(statement instanceof Statement.End));
    }
    if (isOpen) {
      throw new SqlMistake(
          "This transaction never ends, so nothing was run. Add COMMIT or ROLLBACK.",
          groups.getLast().getFirst().span());
    }
    return groups;
  }

  private Outcome execute(Statement statement, Step step) {
    return switch (statement) {
      case Statement.ShowTables show -> CatalogStatements.tables(show, step);
      case Statement.ShowCreate show -> CatalogStatements.definition(show, step);
      case Statement.ShowNamespaces _ -> CatalogStatements.namespaces(step);
      case Statement.CreateNamespace _ ->
          new Outcome.Told("A namespace appears with its first table.");
      case Statement.Truncate truncate -> InsertStatements.truncate(truncate, step);
      case Statement.Query query -> {
        String sql = step.query(query.query());
        yield new Outcome.Shown(new Result(session, session.describe(sql), sql));
      }
      case Statement.Begin _ -> new Outcome.Told("Began a transaction.");
      case Statement.End end -> {
        if (end.commits()) {
          step.transaction().commit();
        }
        yield new Outcome.Told(end.commits() ? "Committed." : "Rolled back.");
      }
      case Statement.Call call -> Procedures.call(call, step);
      case Statement.CreateTable create -> TableStatements.create(create, step);
      case Statement.ShowProperties show -> AlterStatements.properties(show, step);
      case Statement.AlterTable alter -> AlterStatements.alter(alter, step);
      case Statement.RenameTable rename -> AlterStatements.rename(rename, step);
      case Statement.PutRef put -> AlterStatements.put(put, step);
      case Statement.DropRef drop -> AlterStatements.drop(drop, step);
      case Statement.DropTable drop -> TableStatements.drop(drop, step);
      case Statement.Change change -> ChangeStatements.run(change, step);
      case Statement.Insert insert -> InsertStatements.insert(insert, step);
    };
  }
}
