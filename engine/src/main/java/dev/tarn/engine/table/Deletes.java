package dev.tarn.engine.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Some delete files, indexed by the data files that they may hide rows of. */
public final class Deletes {
  private final Map<String, List<FileEntry>> byPath = new HashMap<>();
  private final Map<FileEntry.Partition, List<FileEntry>> byPartition = new HashMap<>();
  private final List<FileEntry> everywhere = new ArrayList<>();

  /** Data files among {@code files} are ignored. */
  public Deletes(Collection<FileEntry> files) {
    files.stream()
        .filter(file -> !file.isData())
        .sorted(Comparator.comparingLong(Deletes::newestHidden).reversed())
        .forEach(delete -> listFor(delete).add(delete));
  }

  /** Whether any of them applies to a data file. It takes constant time. */
  public boolean touch(FileEntry data) {
    return candidates(data).anyMatch(list -> !list.isEmpty() && reaches(list.getFirst(), data));
  }

  /** Those that a reader must apply to a data file. */
  public List<FileEntry> applyingTo(FileEntry data) {
    List<FileEntry> found =
        candidates(data)
            .flatMap(list -> list.stream().takeWhile(delete -> reaches(delete, data)))
            .toList();
    return found.stream().anyMatch(delete -> delete.kind() == FileEntry.Kind.DELETION_VECTOR)
        ? found.stream().filter(it -> it.kind() != FileEntry.Kind.POSITION_DELETES).toList()
        : found;
  }

  private Stream<List<FileEntry>> candidates(FileEntry data) {
    return Stream.of(
        byPath.getOrDefault(data.path(), List.of()),
        byPartition.isEmpty() ? List.of() : byPartition.getOrDefault(data.partition(), List.of()),
        everywhere);
  }

  private List<FileEntry> listFor(FileEntry delete) {
    if (delete.dataFile().isPresent()) {
      return byPath.computeIfAbsent(delete.dataFile().get(), _ -> new ArrayList<>());
    }
    return delete.kind() == FileEntry.Kind.EQUALITY_DELETES && delete.partition().fields().isEmpty()
        ? everywhere
        : byPartition.computeIfAbsent(delete.partition(), _ -> new ArrayList<>());
  }

  private static boolean reaches(FileEntry delete, FileEntry data) {
    return data.sequence() <= newestHidden(delete);
  }

  /** Equality deletes spare the rows that were committed with them. */
  private static long newestHidden(FileEntry delete) {
    return delete.sequence() - (delete.kind() == FileEntry.Kind.EQUALITY_DELETES ? 1 : 0);
  }
}
