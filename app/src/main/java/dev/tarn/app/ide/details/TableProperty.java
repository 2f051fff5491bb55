package dev.tarn.app.ide.details;

import dev.tarn.engine.table.TableInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A property of a table.
 *
 * @param isSet false if the table has the default
 * @param meaning empty if Tarn only stores it
 */
record TableProperty(String key, String value, boolean isSet, String meaning) {
  static final String FORMAT = "format-version";

  private static final String MODES = "merge-on-read or copy-on-write";
  private static final List<TableProperty> DEFAULTS =
      List.of(
          of(FORMAT, "2", "2 or 3. It can only be raised"),
          of("write.delete.mode", "merge-on-read", "For DELETE: " + MODES),
          of("write.update.mode", "merge-on-read", "For UPDATE: " + MODES),
          of("write.merge.mode", "merge-on-read", "For MERGE and upserts: " + MODES),
          of("tarn.key", "", "The columns by which a merge matches rows"),
          of("tarn.upsert.deletes", "position", "position or equality"),
          of("write.target-file-size-bytes", "536870912", "The size that data files aim for"),
          of(
              "write.parquet.compression-codec",
              "zstd",
              "zstd, snappy, gzip, lz4, brotli or uncompressed"),
          of("write.parquet.compression-level", "1", "For zstd"),
          of("write.metadata.metrics.default", "truncate(16)", "none, counts, truncate(N) or full"),
          of("history.expire.max-snapshot-age-ms", "432000000", "Older snapshots may expire"),
          of("history.expire.min-snapshots-to-keep", "1", "So many of each branch never expire"));

  /** Those that the table sets, and then the defaults of the main others. */
  static List<TableProperty> all(TableInfo table) {
    Map<String, String> set = new TreeMap<>(table.properties());
    set.put(FORMAT, Integer.toString(table.formatVersion()));
    Map<String, String> meanings =
        DEFAULTS.stream().collect(Collectors.toMap(TableProperty::key, TableProperty::meaning));
    List<TableProperty> all = new ArrayList<>();
    set.forEach(
        (key, value) ->
            all.add(new TableProperty(key, value, true, meanings.getOrDefault(key, ""))));
    DEFAULTS.stream().filter(known -> !set.containsKey(known.key())).forEach(all::add);
    return all;
  }

  private static TableProperty of(String key, String value, String meaning) {
    return new TableProperty(key, value, false, meaning);
  }
}
