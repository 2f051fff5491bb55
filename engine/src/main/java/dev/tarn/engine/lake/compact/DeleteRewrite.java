package dev.tarn.engine.lake.compact;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.lake.scan.Partition;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.write.Chore;
import dev.tarn.engine.lake.write.DeleteWriter;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.DeleteFileSet;

/**
 * Gives each data file one position delete file, or in format 3 a vector, and removes the delete
 * files that apply to no row. It is quick, so after a lost race it starts over.
 */
public final class DeleteRewrite implements Chore {
  private final Maintenance.RewriteDeletes request;
  private final PendingTable table;
  private final String branch;
  private final List<DeleteFile> written = new ArrayList<>();
  private Work work;

  /**
   * What there is to do at one head.
   *
   * @param partitions the data files whose deletes are rewritten
   */
  private record Work(BranchFiles head, List<List<PlannedFile>> partitions, DeleteFileSet removed) {
    List<PlannedFile> files() {
      return partitions.stream().flatMap(List::stream).toList();
    }
  }

  /** Checks the request, and chooses the files. */
  public DeleteRewrite(Maintenance.RewriteDeletes request, PendingTable table, String branch) {
    this.request = request;
    this.table = table;
    this.branch = branch;
    this.work = work(table.draft());
  }

  /** Those of a table's data files whose deletes a rewrite without options would gather. */
  public static List<PlannedFile> wouldTake(List<PlannedFile> files, TableMetadata table) {
    return partitions(files, BranchFiles.paths(files), new Options(Map.of(), table), table).stream()
        .flatMap(List::stream)
        .toList();
  }

  private Work work(Draft draft) {
    BranchFiles head = BranchFiles.of(table, draft, branch);
    TableMetadata definition = head.state().metadata();
    List<List<PlannedFile>> partitions =
        partitions(
            head.files(),
            BranchFiles.paths(head.chosenBy(request.where(), table.session())),
            new Options(request.options(), definition),
            definition);
    DeleteFileSet removed = head.deadWithout(List.of());
    partitions.forEach(files -> removed.addAll(deletes(files)));
    return new Work(head, partitions, removed);
  }

  private static List<List<PlannedFile>> partitions(
      List<PlannedFile> files, Set<String> chosen, Options options, TableMetadata table) {
    Map<Partition, List<PlannedFile>> partitions = new LinkedHashMap<>();
    for (PlannedFile file : files) {
      List<DeleteFile> deletes = file.positionDeletes();
      boolean isShared = !deletes.stream().allMatch(ContentFileUtil::isFileScoped);
      boolean isTidy =
          deletes.isEmpty()
              || ContentFileUtil.isDV(deletes.getFirst())
              || (deletes.size() == 1 && !isShared && table.formatVersion() < 3);
      // A delete file can go only once every data file that it covers has its own.
      if (!isTidy && (isShared || chosen.contains(file.data().location()))) {
        partitions.computeIfAbsent(Partition.of(file.data()), _ -> new ArrayList<>()).add(file);
      }
    }
    // Deletes name a file by its path, so they could not tell two entries of it apart.
    Set<String> twice = BranchFiles.repeated(files);
    List<List<PlannedFile>> taken = new ArrayList<>();
    long room = options.mostFiles;
    for (List<PlannedFile> partition : partitions.values()) {
      int deletes = deletes(partition).size();
      Set<String> paths = BranchFiles.paths(partition);
      if (room > 0
          && (options.rewritesAll || deletes >= options.leastFiles)
          && paths.stream().anyMatch(chosen::contains)
          && paths.stream().noneMatch(twice::contains)) {
        taken.add(partition);
        room -= deletes;
      }
    }
    return taken;
  }

  private static DeleteFileSet deletes(List<PlannedFile> files) {
    return DeleteFileSet.of(
        files.stream().flatMap(file -> file.positionDeletes().stream()).toList());
  }

  @Override
  public MaintenanceReport plan() {
    return report(
        "Would rewrite", files -> new Amount(files.size(), Amounts.total(deletes(files)).bytes()));
  }

  @Override
  public MaintenanceReport stage(Map<String, String> summary, DoubleConsumer progress) {
    table.stage(draft -> commit(draft, summary));
    Map<String, List<DeleteFile>> byData =
        written.stream().collect(groupingBy(DeleteFile::referencedDataFile));
    return report(
        "Rewrote",
        files ->
            Amounts.total(
                files.stream()
                    .flatMap(
                        file -> byData.getOrDefault(file.data().location(), List.of()).stream())
                    .toList()));
  }

  private void commit(Draft draft, Map<String, String> summary) {
    written.forEach(file -> table.dataFiles().retire(draft.io().real(file.location())));
    written.clear();
    work = work(draft);
    if (work.removed().isEmpty()) {
      return;
    }
    TableState state = work.head().state();
    List<PlannedFile> files = work.files();
    List<BitSet> positions = table.scanner().deletedPositions(state, files);
    Map<DataFile, BitSet> deleted = new LinkedHashMap<>();
    for (int i = 0; i < files.size(); i++) {
      if (!positions.get(i).isEmpty()) {
        deleted.put(files.get(i).data(), positions.get(i));
      }
    }
    written.addAll(
        new DeleteWriter(table.session(), state.metadata(), state.io(), table.dataFiles())
            .of(deleted));
    Map<String, Long> sequences = new HashMap<>();
    for (PlannedFile file : files) {
      file.positionDeletes()
          .forEach(
              delete ->
                  sequences.merge(file.data().location(), delete.dataSequenceNumber(), Math::max));
    }
    draft.commit(
        branch,
        iceberg -> {
          RewriteFiles rewrite = work.head().rewrite(iceberg, summary);
          work.removed().forEach(rewrite::deleteFile);
          written.forEach(
              file ->
                  rewrite.addFile(file, requireNonNull(sequences.get(file.referencedDataFile()))));
          return rewrite;
        });
  }

  private MaintenanceReport report(String verb, Function<List<PlannedFile>, Amount> outputs) {
    BranchFiles head = work.head();
    if (work.removed().isEmpty()) {
      return MaintenanceReport.nothing(head.title() + " has no delete files worth rewriting.");
    }
    List<MaintenanceReport.Group> groups =
        work.partitions().stream()
            .map(
                files ->
                    new MaintenanceReport.Group(
                        head.partition(files.getFirst().data()),
                        Amounts.inputs(deletes(files)),
                        outputs.apply(files)))
            .toList();
    Amount added = Amount.total(groups.stream().map(MaintenanceReport.Group::outputs).toList());
    return MaintenanceReport.rewrite(
            "%s %s of %s into %s."
                .formatted(
                    verb,
                    Amounts.total(work.removed()).describe("delete file"),
                    head.title(),
                    Counts.grouped(added.files())),
            Amounts.byKind(work.removed().stream()),
            Map.of(Kind.POSITION_DELETES, added))
        .withGroups(groups);
  }
}
