package dev.tarn.engine.lake.schema;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.util.PropertyUtil;

/**
 * What a write does to a table's schema, partitioning and properties.
 *
 * @param metadata the table with those changes, but no new snapshot
 * @param selectList turns the input's columns into the table's
 */
public record WritePlan(TableMetadata metadata, String selectList, WriteSettings settings) {
  /** The property that says where a registered table lies: absolute, or from the lake. */
  public static final String REGISTERED_FOLDER = "tarn.registered-folder";

  static final int OLDEST_FORMAT = 2;
  private static final int NEWEST_FORMAT = 3;
  private static final Set<String> PLACEMENT_PROPERTIES =
      Set.of(
          TableProperties.WRITE_DATA_LOCATION,
          TableProperties.WRITE_METADATA_LOCATION,
          REGISTERED_FOLDER);

  /**
   * Plans a write to {@code base}, or to a new table at {@code location}.
   *
   * @throws TarnException naming the column, partition field or property that does not fit
   */
  public static WritePlan of(
      Optional<TableMetadata> base, String location, TableWrite write, List<Column> input) {
    try {
      checkProperties(write.properties());
      TableMetadata metadata =
          base.isPresent() ? evolve(base.get(), write, input) : create(location, write, input);
      checkMode(write, base.orElse(metadata).schema(), metadata.spec(), input);
      return new WritePlan(
          metadata,
          Conversion.selectList(write.table(), metadata.schema(), input),
          WriteSettings.of(metadata.properties()));
    } catch (ValidationException | IllegalArgumentException e) {
      throw TarnException.invalid("Cannot write " + write.table() + ": " + e.getMessage());
    }
  }

  /**
   * Plans a statement's write, which leaves the table as it is. The input's columns are among the
   * table's, and numbers are rounded to fit a decimal or a floating-point column, as in SQL.
   */
  public static WritePlan assigning(TableName name, TableMetadata table, List<Column> input) {
    requireWritable(name, table);
    return new WritePlan(
        table,
        Conversion.assignments(name, table.schema(), input),
        WriteSettings.of(table.properties()));
  }

  /** Refuses a table in a format that Tarn does not write. */
  public static void requireWritable(TableName name, TableMetadata table) {
    formatVersion(name, Map.of(), table.formatVersion());
  }

  /** A query for the rows of the input, {@code query}, in the table's columns. */
  public String rows(String query) {
    // The line end closes a comment at the query's end.
    return "SELECT " + selectList + " FROM (" + query + "\n)";
  }

  /** The same change of the table, with the rows taken from other columns. */
  public WritePlan from(TableName table, List<Column> input) {
    return new WritePlan(
        metadata, Conversion.selectList(table, metadata.schema(), input), settings);
  }

  /** Whether files written by this plan are the files that {@code other} would write. */
  public boolean writesSameFilesAs(WritePlan other) {
    return metadata.location().equals(other.metadata.location())
        && metadata.schema().sameSchema(other.metadata.schema())
        && metadata.spec().equals(other.metadata.spec());
  }

  private static TableMetadata create(String location, TableWrite write, List<Column> input) {
    int format = formatVersion(write.table(), write.properties(), OLDEST_FORMAT);
    Schema schema = new SchemaMerge(write.mode(), format, 0, Set.of()).merge(new Schema(), input);
    Map<String, String> properties = new HashMap<>(write.properties());
    properties.put(TableProperties.FORMAT_VERSION, Integer.toString(format));
    PartitionSpec spec = PartitionSpecs.build(schema, terms(write, schema), List.of());
    return TableMetadata.newTableMetadata(schema, spec, location, properties);
  }

  private static TableMetadata evolve(TableMetadata table, TableWrite write, List<Column> input) {
    int format = formatVersion(write.table(), write.properties(), table.formatVersion());
    Set<Integer> sources = new HashSet<>();
    table.specs().forEach(spec -> spec.fields().forEach(field -> sources.add(field.sourceId())));
    SchemaMerge merge = new SchemaMerge(write.mode(), format, table.lastColumnId(), sources);
    Schema schema = merge.merge(table.schema(), input);
    TableMetadata base = PartitionSpecs.makeRoomFor(schema, table);

    Map<String, String> properties = new HashMap<>(write.properties());
    properties.remove(TableProperties.FORMAT_VERSION);
    TableMetadata.Builder next =
        TableMetadata.buildFrom(base).upgradeFormatVersion(format).setProperties(properties);
    if (!schema.sameSchema(base.schema())) {
      next.setCurrentSchema(schema, merge.lastId());
    }
    if (write.partitionBy().isEmpty()) {
      requireSources(base, write.table(), schema);
    } else {
      next.setDefaultPartitionSpec(
          PartitionSpecs.build(schema, terms(write, schema), base.specs()));
    }
    if (base.sortOrder().fields().stream()
        .anyMatch(field -> schema.findField(field.sourceId()) == null)) {
      next.setDefaultSortOrder(SortOrder.unsorted());
    }
    MetricsConfig.validate(properties, schema);
    PropertyUtil.validateCommitProperties(properties);
    return next.build();
  }

  private static void checkMode(
      TableWrite write, Schema before, PartitionSpec spec, List<Column> input) {
    if (write.mode() == TableWrite.Mode.REPLACE_PARTITIONS && spec.isUnpartitioned()) {
      throw TarnException.invalid(
          write.table()
              + " has no partitions to replace. Give partition-by, or overwrite it whole.");
    }
    List<Column> columns = TypeMapping.columns(before.asStruct());
    for (String name : write.key()) {
      DataType type =
          Column.find(input, name)
              .flatMap(_ -> Column.find(columns, name))
              .orElseThrow(
                  () ->
                      TarnException.invalid(
                          "The key %s must be a column both of the input and of %s."
                              .formatted(name, write.table())))
              .type();
      if (!(type instanceof DataType.Simple || type instanceof DataType.Decimal)
          || type == DataType.Simple.FLOAT
          || type == DataType.Simple.DOUBLE) {
        throw TarnException.invalid(
            "%s is of type %s, which cannot be a key. Use text, whole or decimal numbers, or times."
                .formatted(name, type.label()));
      }
    }
  }

  private static void requireSources(TableMetadata base, TableName table, Schema schema) {
    for (PartitionField field : base.spec().fields()) {
      if (schema.findField(field.sourceId()) == null) {
        PartitionTerm term = PartitionTerm.of(field, base.schema());
        throw TarnException.invalid(
            "%s is partitioned by %s, but the input has no column %s. Add it, or give another partition-by."
                .formatted(table, term, term.column()));
      }
    }
  }

  private static List<PartitionTerm> terms(TableWrite write, Schema schema) {
    return write.partitionBy().stream().map(text -> PartitionTerm.parse(text, schema)).toList();
  }

  static int formatVersion(TableName table, Map<String, String> properties, int current) {
    String key = TableProperties.FORMAT_VERSION;
    int format = (int) WriteSettings.number(properties, key, current, OLDEST_FORMAT, NEWEST_FORMAT);
    if (format < OLDEST_FORMAT || format > NEWEST_FORMAT) {
      throw TarnException.invalid(
          "%s has format %s, and Tarn writes formats 2 and 3. The property %s upgrades a table."
              .formatted(table, format, key));
    }
    return format;
  }

  static void checkProperties(Map<String, String> properties) {
    ChangeSettings.check(properties);
    properties.forEach(
        (key, value) -> {
          String reason = "";
          if (PLACEMENT_PROPERTIES.contains(key)) {
            reason = "a table's files stay in its folder in the lake";
          } else if (key.equals(TableProperties.DEFAULT_FILE_FORMAT)
              && !Sql.fold(value).equals("parquet")) {
            reason = "Tarn writes Parquet only";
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
