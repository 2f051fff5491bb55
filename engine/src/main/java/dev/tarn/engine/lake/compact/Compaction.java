package dev.tarn.engine.lake.compact;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.schema.NewTable;
import dev.tarn.engine.lake.write.Chore;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.FileFilter;
import dev.tarn.engine.table.Layout;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import dev.tarn.engine.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.DeleteFileSet;

/** Rewrites a branch's data files as fewer, without their deleted rows, and perhaps sorted. */
public final class Compaction implements Chore {
  private final PendingTable table;
  private final FileFilter where;
  private final BranchFiles start;
  private final GroupWriter.Setup setup;
  private final List<Group> groups;
  private final List<PlannedFile> inputs;

  /** Checks the request, and chooses the files. */
  public Compaction(Maintenance.Compact request, PendingTable table, String branch) {
    this.table = table;
    this.where = request.where();
    this.start = BranchFiles.of(table, table.draft(), branch);
    TableMetadata definition = start.state().metadata();
    Options options = new Options(request.options(), definition);
    RowOrder order = new RowOrder(request.layout(), table.name(), definition);
    this.setup =
        new GroupWriter.Setup(table, options, new Selection(options, order.sorts()), order);
    this.groups = setup.selection().groups(start.chosenBy(request.where(), table.session()), 0);
    this.inputs = groups.stream().flatMap(group -> group.files().stream()).toList();
  }

  /** Checks as much of a request's order and options as a table's columns settle. */
  public static void check(Maintenance.Compact request, List<Column> columns) {
    Options.check(request.options());
    if (!request.layout().equals(new Layout.Sort(List.of()))) {
      TableDefinition table =
          new TableDefinition(request.table(), List.of(), List.of(), Map.of("format-version", "3"));
      var _ =
          new RowOrder(
              request.layout(),
              request.table(),
              NewTable.of(table.withColumns(columns), "unwritten"));
    }
  }

  /** Those of a table's files, oldest first, that a compaction without options would rewrite. */
  public static List<PlannedFile> wouldTake(List<PlannedFile> files, TableMetadata table) {
    return new Selection(new Options(Map.of(), table), false)
        .groups(files, 0).stream().flatMap(group -> group.files().stream()).toList();
  }

  @Override
  public MaintenanceReport plan() {
    return report(
        "Would rewrite",
        "Would remove",
        groups.stream().map(group -> new Amount(group.outputs(), group.bytes())).toList());
  }

  @Override
  public MaintenanceReport stage(Map<String, String> summary, DoubleConsumer progress) {
    Swap swap = new Swap(setup, start, where, summary);
    List<Rewritten> written = swap.write(groups, progress);
    table.stage(swap);
    return report(
        "Rewrote",
        "Removed",
        written.stream().map(group -> Amounts.total(group.outputs())).toList());
  }

  private MaintenanceReport report(String rewrote, String removed, List<Amount> outputs) {
    DeleteFileSet dead = start.deadWithout(inputs);
    String deletes = Counts.of(dead.size(), "delete file");
    if (groups.isEmpty()) {
      return dead.isEmpty()
          ? MaintenanceReport.nothing(
              start.title()
                  + " has no files worth rewriting."
                  + (setup.options().rewritesAll
                      ? ""
                      : " The option rewrite-all takes them regardless."))
          : MaintenanceReport.rewrite(
              "%s %s of %s, for rows that are gone.".formatted(removed, deletes, start.title()),
              Amounts.byKind(dead.stream()),
              Map.of());
    }
    List<MaintenanceReport.Group> described = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      List<DataFile> files = groups.get(i).files().stream().map(PlannedFile::data).toList();
      described.add(
          new MaintenanceReport.Group(
              groups.get(i).repartitions()
                  ? "(earlier partitioning)"
                  : setup.options().spec.fields().isEmpty()
                      ? ""
                      : start.partition(files.getFirst()),
              Amounts.inputs(files),
              outputs.get(i)));
    }
    List<DataFile> old = inputs.stream().map(PlannedFile::data).toList();
    Amount added = Amount.total(outputs);
    return MaintenanceReport.rewrite(
            "%s %s of %s into %s%s%s."
                .formatted(
                    rewrote,
                    Amounts.total(old).describe("data file"),
                    start.title(),
                    added.describe("file"),
                    setup.order().sorts() ? ", " + setup.order().description() : "",
                    dead.isEmpty() ? "" : ", leaving out " + deletes),
            Amounts.byKind(Stream.<ContentFile<?>>concat(old.stream(), dead.stream())),
            Map.of(Kind.DATA, added))
        .withGroups(described);
  }
}
