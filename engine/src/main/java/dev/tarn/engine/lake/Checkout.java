package dev.tarn.engine.lake;

import static dev.tarn.engine.table.TableVersion.MAIN;

import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.TableVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;

/** Which branch or tag a view is on, and what that makes of each table. */
record Checkout(String name, boolean isBranch, boolean isLakeWide) {
  static final Checkout ON_MAIN = new Checkout(MAIN, true, true);

  /**
   * Finds a branch or tag.
   *
   * @param refs all there are, needed only if the name is none of the lake's own
   */
  static Checkout of(String name, Map<String, Boolean> lakeWide, Supplier<List<LakeRef>> refs) {
    if (name.equals(MAIN)) {
      return ON_MAIN;
    }
    if (lakeWide.containsKey(name)) {
      return new Checkout(name, lakeWide.get(name), true);
    }
    return new Checkout(name, LakeRef.find(refs.get(), name).isBranch(), false);
  }

  /** Main, and then the lake's own refs and its tables', in name order. */
  static List<LakeRef> list(Map<String, Boolean> lakeWide, List<StoredTable> tables) {
    Map<String, Boolean> kinds =
        new TreeMap<>(
            Comparator.comparing((String name) -> !name.equals(MAIN))
                .thenComparing(Comparator.naturalOrder()));
    tables.forEach(
        table ->
            table
                .metadata()
                .refs()
                .forEach((name, ref) -> kinds.merge(name, ref.isBranch(), Boolean::logicalOr)));
    kinds.putAll(lakeWide);
    kinds.put(MAIN, true);
    List<LakeRef> refs = new ArrayList<>();
    kinds.forEach(
        (name, isBranch) ->
            refs.add(
                new LakeRef(
                    name,
                    isBranch,
                    name.equals(MAIN) || lakeWide.containsKey(name),
                    tables.stream()
                        .filter(table -> table.isOn(name))
                        .map(StoredTable::name)
                        .toList())));
    return refs;
  }

  /** The ref that holds a table's current version here; empty if the table is not here. */
  Optional<String> refOf(StoredTable table) {
    return table.isOn(name)
        ? Optional.of(name)
        : Optional.of(MAIN).filter(main -> !isLakeWide && table.isOn(main));
  }

  /** The error for a table that is only on other branches. */
  TarnException lacks(StoredTable table) {
    Set<String> others = new TreeSet<>(table.metadata().refs().keySet());
    return TarnException.invalid(
        "There is no table %s on %s. It is on %s, from where a merge brings it."
            .formatted(table.name(), name, table.isOn(MAIN) ? MAIN : String.join(" and ", others)));
  }

  /** The snapshot that was the head of a ref other than main, going by when each was committed. */
  static TableVersion at(StoredTable table, String ref, Instant time) {
    TableMetadata metadata = table.metadata();
    for (Snapshot snapshot :
        SnapshotUtil.ancestorsOf(metadata.ref(ref).snapshotId(), metadata::snapshot)) {
      if (!Instant.ofEpochMilli(snapshot.timestampMillis()).isAfter(time)) {
        return new TableVersion.Named(Long.toString(snapshot.snapshotId()));
      }
    }
    throw TarnException.invalid(
        "%s has no snapshot on %s as old as %s.".formatted(table.name(), ref, time));
  }
}
