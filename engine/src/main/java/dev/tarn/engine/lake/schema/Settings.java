package dev.tarn.engine.lake.schema;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.util.HashMap;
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
  private Settings() {}

  /** The metadata of a new table. */
  static TableMetadata create(
      TableName name,
      Schema schema,
      PartitionSpec spec,
      String location,
      Map<String, String> properties) {
    Map<String, String> all = new HashMap<>(properties);
    WritePlan.checkProperties(properties);
    WriteSettings.of(properties);
    all.put(
        TableProperties.FORMAT_VERSION,
        Integer.toString(formatVersion(name, properties, Optional.empty())));
    return TableMetadata.newTableMetadata(schema, spec, location, all);
  }

  /** The table with some properties set and others removed. */
  public static TableMetadata changed(
      TableName name, TableMetadata table, Map<String, String> set, Set<String> unset) {
    WritePlan.checkProperties(set);
    if (unset.contains(TableProperties.FORMAT_VERSION)) {
      throw TarnException.invalid(
          "A table always has a format-version, and it can only be raised.");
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
  static int formatVersion(
      TableName name, Map<String, String> properties, Optional<TableMetadata> before) {
    return WritePlan.formatVersion(
        name, properties, before.map(TableMetadata::formatVersion).orElse(WritePlan.OLDEST_FORMAT));
  }
}
