package dev.tarn.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.query.Script;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    description =
        "Query the lake in DuckDB's SQL, and change its tables in Spark's. Stops at the first"
            + " error.",
    sortOptions = false,
    modelTransformer = SqlCommand.CommentsAreNotOptions.class,
    footer = {
      "",
      "Examples:",
      "  tarn sql 'SHOW TABLES'",
      "  tarn sql 'DESCRIBE shop.orders'",
      "  tarn sql 'SELECT snapshot_id, committed_at FROM shop.orders.snapshots'",
      "  tarn sql 'SELECT count(*) FROM shop.orders VERSION AS OF 4217091552'",
      "  tarn sql \"FROM shop.orders TIMESTAMP AS OF '2026-03-01 08:00'\"",
      "  tarn sql \"CREATE TABLE shop.returns AS FROM 'data/returns.csv'\"",
      "  tarn sql 'ALTER TABLE shop.orders ADD COLUMN note string'",
      "  tarn sql 'ALTER TABLE shop.orders CREATE TAG march'",
      "  tarn sql \"CALL rollback_to_snapshot('shop.orders', 4217091552)\"",
      "  tarn sql 'SELECT STREAM country, count(*) FROM shop.orders GROUP BY country'",
      "  tarn sql --format json -f report.sql"
    })
final class SqlCommand extends OnBranchCommand {
  @Parameters(
      paramLabel = "STATEMENTS",
      arity = "0..1",
      description = "Statements, separated by semicolons.")
  private @Nullable String statements;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Read them from a file, relative to the project; - is standard input.")
  private @Nullable String file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "table (the default), csv or json (JSON Lines). With csv and json only the last"
              + " statement's rows are printed.")
  private Format format = Format.TABLE;

  /** A script may start with {@code -- a comment}. */
  static final class CommentsAreNotOptions implements picocli.CommandLine.IModelTransformer {
    @Override
    public picocli.CommandLine.Model.CommandSpec transform(
        picocli.CommandLine.Model.CommandSpec spec) {
      spec.parser().unmatchedOptionsArePositionalParams(true);
      return spec;
    }
  }

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    String script = script(workspace.project(), terminal);
    OutputLines lines = new OutputLines(terminal.out());
    try {
      workspace.sql(
          script,
          new Script.Output() {
            private @Nullable GrowingRows growing;

            @Override
            public void grow(Result more, long count) {
              if (growing == null || count == 0) {
                growing = new GrowingRows(format, more.columns(), lines);
              } else {
                growing.add(more);
                growing.release();
              }
              lines.requireDelivered();
            }

            @Override
            public void accept(Result result, boolean isLast) {
              if (isLast || format == Format.TABLE) {
                format.print(result, lines);
              } else {
                result.discard();
              }
            }

            @Override
            public void tell(String message) {
              (format == Format.TABLE ? terminal.out() : terminal.err()).println(message);
            }
          },
          cancellation);
    } catch (Script.Failure e) {
      terminal.out().flush();
      terminal
          .err()
          .println(
              (file == null ? "line " : file + ":")
                  + Excerpts.line(script, e.span())
                  + ": error: "
                  + e.getMessage());
      Excerpts.print(script, e.span(), terminal.err());
      return Cli.status(e);
    }
    lines.requireDelivered();
    return Cli.DONE;
  }

  private String script(Project project, Terminal terminal) {
    if (statements != null && statements.matches("-[^\\n]*")) {
      throw TarnException.invalid("Unknown option " + statements + ". See `tarn sql --help`.");
    }
    if (file == null && statements != null) {
      return statements;
    }
    if (file == null || statements != null) {
      throw TarnException.invalid(
          "Give either the statements, in quotes, or -f FILE. See `tarn sql --help`.");
    }
    try {
      return file.equals("-")
          ? new String(terminal.in().readAllBytes(), UTF_8)
          : Files.readString(project.folder().resolve(file));
    } catch (IOException e) {
      throw TarnException.cannot("read " + file, e);
    }
  }
}
