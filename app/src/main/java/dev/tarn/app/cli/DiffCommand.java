package dev.tarn.app.cli;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.ColumnChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Show how a table's columns and rows differ between two versions.",
    sortOptions = false,
    footer = {
      "",
      "An updated row is a DELETE and an INSERT. `tarn log` lists the versions.",
      "",
      "Examples:",
      "  tarn diff shop.orders 4217091552 main",
      "  tarn diff shop.orders main dev --format csv"
    })
final class DiffCommand extends ProjectCommand {
  @Parameters(index = "0", paramLabel = "TABLE", description = "The table, as namespace.name.")
  private String table = "";

  @Parameters(index = "1", paramLabel = "A", description = "From this snapshot id, branch or tag.")
  private String from = "";

  @Parameters(index = "2", paramLabel = "B", description = "To this one.")
  private String to = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "table (the default), csv or json (JSON Lines). With csv and json the changes of"
              + " columns go to standard error.")
  private Format format = Format.TABLE;

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    List<ColumnChange> changes =
        workspace
            .lake()
            .view()
            .columnChanges(
                TableName.parse(table), new TableVersion.Named(from), new TableVersion.Named(to));
    PrintWriter notes = format == Format.TABLE ? terminal.out() : terminal.err();
    changes.forEach(change -> notes.println(Cells.printable(describe(change))));
    if (!changes.isEmpty() && format == Format.TABLE) {
      notes.println();
    }
    OutputLines lines = new OutputLines(terminal.out());
    workspace.sql(
        "FROM table_changes(%s, %s, %s) ORDER BY ALL"
            .formatted(Sql.text(table), Sql.text(from), Sql.text(to)),
        (result, _) -> format.print(result, lines),
        cancellation);
    lines.requireDelivered();
    return Cli.DONE;
  }

  private static String describe(ColumnChange change) {
    return switch (change) {
      case ColumnChange.Added(String name, DataType type) ->
          "Added column " + name + " " + type.label();
      case ColumnChange.Dropped(String name, DataType type) ->
          "Dropped column " + name + " " + type.label();
      case ColumnChange.Renamed(String old, String name) -> "Renamed column " + old + " to " + name;
      case ColumnChange.Retyped(String name, DataType old, DataType type) ->
          "Changed column " + name + " from " + old.label() + " to " + type.label();
      case ColumnChange.Required(String name, boolean isRequired) ->
          "Made column " + name + (isRequired ? " NOT NULL" : " nullable");
      case ColumnChange.Reordered(String parent) ->
          parent.isEmpty() ? "Reordered the columns" : "Reordered the fields of " + parent;
    };
  }
}
