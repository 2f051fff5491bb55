package dev.tarn.engine.lake.compact;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.lake.scan.Partition;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.util.ContentFileUtil;

/** Chooses the data files that are worth rewriting, by Spark's criteria and from metadata alone. */
final class Selection {
  private static final int MOST_OUTPUTS = 100_000;

  /** A file may be this much over the target, if that saves one more. */
  private static final double SLACK = 1.1;

  private final Options options;
  private final boolean sorts;

  Selection(Options options, boolean sorts) {
    this.options = options;
    this.sorts = sorts;
  }

  /**
   * The groups to make of some files, which come oldest first.
   *
   * @param taken how many others the compaction has taken already
   */
  List<Group> groups(List<PlannedFile> files, int taken) {
    // Iceberg removes files by path, and miscounts if the table has one twice.
    Set<String> twice = BranchFiles.repeated(files);
    Map<Optional<Partition>, List<PlannedFile>> partitions = new LinkedHashMap<>();
    for (PlannedFile file : files) {
      if (!twice.contains(file.data().location()) && isCandidate(file)) {
        partitions.computeIfAbsent(destination(file), _ -> new ArrayList<>()).add(file);
      }
    }
    List<Group> groups = new ArrayList<>();
    long room = options.mostFiles - taken;
    for (List<PlannedFile> all : partitions.values()) {
      if (room > 0 && isWorthwhile(all)) {
        for (List<PlannedFile> bin : bins(all.subList(0, (int) Math.min(room, all.size())))) {
          Group group = group(bin);
          if (gains(group)) {
            groups.add(group);
            room -= bin.size();
          }
        }
      }
    }
    long outputs = groups.stream().mapToLong(Group::outputs).sum();
    if (outputs > Math.max(MOST_OUTPUTS, files.size())) {
      throw TarnException.invalid(
          "A target of %s would make %s. Give a larger target-file-size-bytes."
              .formatted(Counts.of(options.targetBytes, "byte"), Counts.of(outputs, "file")));
    }
    return groups;
  }

  private Group group(List<PlannedFile> files) {
    long bytes = files.stream().mapToLong(this::liveBytes).sum();
    boolean repartitions = destination(files.getFirst()).isEmpty();
    long rows = files.stream().mapToLong(file -> file.data().recordCount()).sum();
    boolean isBin = !sorts && !repartitions && files.size() > 1;
    return new Group(files, isBin ? 1 : outputs(bytes, rows), bytes, repartitions);
  }

  /** How many files to make of rows that take so many bytes. */
  int outputs(long bytes, long rows) {
    long whole = bytes / options.targetBytes;
    double most = Math.min((double) options.mostBytes, options.targetBytes * SLACK);
    long count = whole > 0 && bytes <= whole * most ? whole : whole + 1;
    return Math.clamp(Math.min(count, rows), 1, Integer.MAX_VALUE);
  }

  /** The partition that all of a file's rows go to, if that is known. */
  private Optional<Partition> destination(PlannedFile file) {
    if (options.spec.fields().isEmpty()) {
      return Optional.of(new Partition(options.spec.specId(), List.of()));
    }
    return Optional.of(Partition.of(file.data()))
        .filter(partition -> partition.specId() == options.spec.specId());
  }

  private boolean isCandidate(PlannedFile file) {
    long size = file.data().fileSizeInBytes();
    return size < options.leastBytes || isReasonEnough(file);
  }

  private boolean isReasonEnough(PlannedFile file) {
    return options.rewritesAll
        || file.data().fileSizeInBytes() > options.mostBytes
        || file.positionDeletes().size() + file.equalityDeletes().size() >= options.deleteFiles
        || deletedShare(file) >= options.deleteRatio;
  }

  private boolean isWorthwhile(List<PlannedFile> files) {
    long bytes = files.stream().mapToLong(file -> file.data().fileSizeInBytes()).sum();
    return files.stream().anyMatch(this::isReasonEnough)
        || (files.size() > 1
            && (files.size() >= options.leastFiles || bytes > options.targetBytes));
  }

  /** A lone file that would come out as it is can stay. */
  private boolean gains(Group group) {
    PlannedFile first = group.files().getFirst();
    return sorts
        || group.files().size() > 1
        || group.repartitions()
        || isReasonEnough(first)
        || !first.positionDeletes().isEmpty()
        || !first.equalityDeletes().isEmpty();
  }

  /**
   * Runs of neighbours, so that rows keep their order. Rows that are sorted or repartitioned must
   * all meet; other runs are as large as one new file.
   */
  private List<List<PlannedFile>> bins(List<PlannedFile> files) {
    boolean mixes = sorts || destination(files.getFirst()).isEmpty();
    List<List<PlannedFile>> bins = new ArrayList<>();
    long filled = 0;
    for (PlannedFile file : files) {
      long bytes = liveBytes(file);
      long limit = filled < options.leastBytes ? options.mostBytes : options.targetBytes;
      if (bins.isEmpty()
          || filled + bytes > (mixes ? options.groupBytes : Math.min(limit, options.groupBytes))) {
        bins.add(new ArrayList<>());
        filled = 0;
      }
      bins.getLast().add(file);
      filled += bytes;
    }
    return bins;
  }

  private long liveBytes(PlannedFile file) {
    return (long)
        (file.data().fileSizeInBytes() * (1 - deletedShare(file)) * options.compressionFactor);
  }

  /** Metadata tells only of the deletes that are for this file alone. */
  private static double deletedShare(PlannedFile file) {
    long deleted =
        file.positionDeletes().stream()
            .filter(ContentFileUtil::isFileScoped)
            .mapToLong(DeleteFile::recordCount)
            .sum();
    return Math.min(1, (double) deleted / Math.max(1, file.data().recordCount()));
  }
}
