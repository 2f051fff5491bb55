package dev.tarn.engine.lake.scan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableWrite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/**
 * What outlives expired snapshots of their appends. A snapshot whose past is expired gets a table
 * property that lists the appends of which it has rows.
 */
final class AppendLedger {
  private static final String PREFIX = Settings.INTERNAL + "appends-held-by.";
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * An append, and where its rows may be.
   *
   * @param commits the sequence numbers of the commits that added those files
   */
  record Entry(Map<String, String> summary, Set<Long> commits) {
    /** With only as much of the summary as tells this append from others. */
    Entry brief() {
      Map<String, String> kept = new TreeMap<>(summary);
      kept.keySet()
          .removeIf(
              key ->
                  !key.startsWith(TableWrite.APPEND_PREFIX) && !key.equals(SnapshotInfo.PIPELINE));
      return new Entry(kept, commits);
    }
  }

  private AppendLedger() {}

  static boolean covers(TableMetadata table, Snapshot snapshot) {
    return table.properties().containsKey(key(snapshot));
  }

  static List<Entry> read(StoredTable table, Snapshot snapshot) {
    try {
      return JSON.readValue(
          table.metadata().property(key(snapshot), "[]"), new TypeReference<>() {});
    } catch (JsonProcessingException e) {
      throw TarnException.failed(
          "The property %s of %s is damaged. Unset it, which forgets older appends."
              .formatted(key(snapshot), table.name()),
          e);
    }
  }

  /** The table with these entries, and without those of snapshots that it no longer has. */
  static TableMetadata write(TableMetadata table, Map<Snapshot, List<Entry>> entries) {
    Set<String> stale =
        table.properties().keySet().stream()
            .filter(key -> key.startsWith(PREFIX))
            .collect(Collectors.toCollection(HashSet::new));
    table.snapshots().forEach(snapshot -> stale.remove(key(snapshot)));
    Map<String, String> fresh = new HashMap<>();
    entries.forEach(
        (snapshot, held) ->
            fresh.put(
                key(snapshot),
                JSON.valueToTree(held.stream().map(Entry::brief).toList()).toString()));
    return TableMetadata.buildFrom(table).removeProperties(stale).setProperties(fresh).build();
  }

  private static String key(Snapshot snapshot) {
    return PREFIX + snapshot.snapshotId();
  }
}
