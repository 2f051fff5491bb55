package dev.tarn.engine.lake.schema;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.Topic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;

/** Checks and sets a table's properties, of which its format version counts as one. */
public final class Settings {
  /** The property that says where a registered table lies: absolute, or from the lake. */
  public static final String REGISTERED_FOLDER = "tarn.registered-folder";

  /** The property of a table that was created on a branch, and has not reached main. */
  public static final String OFF_MAIN = "tarn.off-main";

  /** The property that names, with commas between, the columns by which a merge matches rows. */
  public static final String KEY = "tarn.key";

  /** How the properties start that are Tarn's own bookkeeping, and are not shown. */
  public static final String INTERNAL = "tarn.internal.";

  private static final int OLDEST_FORMAT = 2;
  private static final int NEWEST_FORMAT = 3;
  private static final Set<String> PLACEMENT_PROPERTIES =
      Set.of(
          TableProperties.WRITE_DATA_LOCATION,
          TableProperties.WRITE_METADATA_LOCATION,
          REGISTERED_FOLDER);

  /** Numbers that only a later commit or clean-up reads, each with its least value. */
  private static final Map<String, Integer> NUMBERS =
      Map.of(
          TableProperties.MAX_SNAPSHOT_AGE_MS, 0,
          TableProperties.MAX_REF_AGE_MS, 0,
          TableProperties.MIN_SNAPSHOTS_TO_KEEP, 1,
          TableProperties.MANIFEST_TARGET_SIZE_BYTES, 1,
          TableProperties.MANIFEST_MIN_MERGE_COUNT, 0,
          TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, 0);

  /** Iceberg takes any word but true for false. */
  private static final Set<String> SWITCHES =
      Set.of(
          TableProperties.GC_ENABLED,
          TableProperties.MANIFEST_MERGE_ENABLED,
          TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED);

  private Settings() {}

  /** The metadata of a new table. */
  static TableMetadata create(
      TableName name,
      Schema schema,
      PartitionSpec spec,
      String location,
      Map<String, String> properties) {
    Map<String, String> all = new HashMap<>(properties);
    checkProperties(properties);
    WriteSettings.of(properties);
    all.put(
        TableProperties.FORMAT_VERSION,
        Integer.toString(formatVersion(name, properties, Optional.empty())));
    return TableMetadata.newTableMetadata(schema, spec, location, all);
  }

  /** The table with some properties set and others removed. */
  public static TableMetadata changed(
      TableName name, TableMetadata table, Map<String, String> set, Set<String> unset) {
    checkProperties(set);
    for (String key : List.of(TableProperties.FORMAT_VERSION, REGISTERED_FOLDER)) {
      if (unset.contains(key)) {
        throw TarnException.invalid(
            "The property " + key + " cannot be unset: reading the table depends on it.");
      }
    }
    Map<String, String> stored = new HashMap<>(set);
    stored.remove(TableProperties.FORMAT_VERSION);
    MetricsConfig.validate(stored, table.schema());
    PropertyUtil.validateCommitProperties(stored);
    TableMetadata next =
        TableMetadata.buildFrom(table)
            .upgradeFormatVersion(formatVersion(name, set, Optional.of(table)))
            .setProperties(stored)
            .removeProperties(unset)
            .build();
    WriteSettings.of(next.properties());
    return next;
  }

  /** The format that a table has once these properties are set, if Tarn can write it. */
  public static int formatVersion(
      TableName table, Map<String, String> properties, Optional<TableMetadata> before) {
    int current = before.map(TableMetadata::formatVersion).orElse(OLDEST_FORMAT);
    String key = TableProperties.FORMAT_VERSION;
    int format = (int) WriteSettings.number(properties, key, current, OLDEST_FORMAT, NEWEST_FORMAT);
    if (format < OLDEST_FORMAT || format > NEWEST_FORMAT) {
      throw TarnException.invalid(
          "%s has format %s, and Tarn writes formats 2 and 3. The property %s upgrades a table."
              .formatted(table, format, key));
    }
    return format;
  }

  private static void checkProperties(Map<String, String> properties) {
    ChangeSettings.check(properties);
    Topic.Retention.of(properties);
    NUMBERS.forEach(
        (key, least) ->
            WriteSettings.number(
                properties,
                key,
                least,
                least,
                key.matches(".*-(ms|bytes)") ? Long.MAX_VALUE : Integer.MAX_VALUE));
    properties.forEach(
        (key, value) -> {
          if (SWITCHES.contains(key) && !Sql.fold(value).matches("true|false")) {
            throw TarnException.invalid(
                "The property %s cannot be %s. Give true or false.".formatted(key, value));
          }
          String reason = "";
          if (PLACEMENT_PROPERTIES.contains(key)) {
            reason = "a table's files stay in its folder in the lake";
          } else if (key.equals(TableProperties.DEFAULT_FILE_FORMAT)
              && !Sql.fold(value).equals("parquet")) {
            reason = "Tarn writes Parquet only";
          } else if (key.equals(OFF_MAIN) || key.startsWith(INTERNAL)) {
            reason = "Tarn keeps its own records there";
          } else if (key.startsWith("encryption.")) {
            reason = "Tarn does not encrypt tables";
          } else if (TableProperties.RESERVED_PROPERTIES.contains(key)
              && !key.equals(TableProperties.FORMAT_VERSION)) {
            reason = "Iceberg reserves its name";
          }
          if (!reason.isEmpty()) {
            throw TarnException.invalid("Remove the property " + key + ": " + reason + ".");
          }
        });
  }
}
