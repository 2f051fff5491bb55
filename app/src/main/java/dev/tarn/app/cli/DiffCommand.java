package dev.tarn.app.cli;

import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.ColumnChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.travel.Comparison;
import dev.tarn.engine.workspace.Workspace;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Show how a table's columns and rows differ between two versions.",
    sortOptions = false,
    footer = {
      "",
      "Rows are marked + added, - removed and ~ updated. With csv and json, _change_type is",
      "INSERT or DELETE, or UPDATE_BEFORE and then UPDATE_AFTER. `tarn log` lists the versions.",
      "",
      "Examples:",
      "  tarn diff shop.orders 4217091552 main",
      "  tarn diff shop.orders main dev --key id --format csv"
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

  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLUMN",
      description = "The columns that tell an updated row; by default, the table's own key.")
  private List<String> key = new ArrayList<>();

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    LakeView lake = workspace.lake().view();
    TableName name = TableName.parse(table);
    TableVersion first = new TableVersion.Named(from);
    TableVersion second = new TableVersion.Named(to);
    Comparison rows = workspace.travel(lake, name).compare(Optional.of(first), second, key);
    List<ColumnChange> changes = lake.columnChanges(name, first, second);
    PrintWriter notes = format == Format.TABLE ? terminal.out() : terminal.err();
    changes.forEach(change -> notes.println(Cells.printable(change.describe())));
    OutputLines lines = new OutputLines(terminal.out());
    if (format == Format.TABLE) {
      if (!changes.isEmpty()) {
        notes.println();
      }
      DiffTable marked = new DiffTable(rows.columns(), lines);
      rows.forEach(marked::add, cancellation);
      marked.finish(rows.key());
    } else {
      rows.read(result -> format.print(result, lines), cancellation);
    }
    lines.requireDelivered();
    return Cli.DONE;
  }
}
