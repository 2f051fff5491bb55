package dev.tarn.engine.lake.schema;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.ValidationException;

/**
 * What a write does to a table's schema, partitioning and properties.
 *
 * @param metadata the table with those changes, but no new snapshot
 * @param selectList turns the input's columns into the table's
 */
public record WritePlan(TableMetadata metadata, String selectList, WriteSettings settings) {
  /**
   * Plans a write to {@code base}, or to a new table at {@code location}.
   *
   * @throws TarnException naming the column, partition field or property that does not fit
   */
  public static WritePlan of(
      Optional<TableMetadata> base, String location, TableWrite write, List<Column> input) {
    try {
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
    Settings.formatVersion(name, Map.of(), Optional.of(table));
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
    int format = Settings.formatVersion(write.table(), write.properties(), Optional.empty());
    Schema schema = new SchemaMerge(write.mode(), format, 0, Set.of()).merge(new Schema(), input);
    PartitionSpec spec = PartitionSpecs.build(schema, terms(write, schema), List.of());
    return Settings.create(write.table(), schema, spec, location, write.properties());
  }

  private static TableMetadata evolve(TableMetadata table, TableWrite write, List<Column> input) {
    int format = Settings.formatVersion(write.table(), write.properties(), Optional.of(table));
    Set<Integer> sources = new HashSet<>();
    table.specs().forEach(spec -> spec.fields().forEach(field -> sources.add(field.sourceId())));
    SchemaMerge merge = new SchemaMerge(write.mode(), format, table.lastColumnId(), sources);
    Schema schema = merge.merge(table.schema(), input);
    TableMetadata base = PartitionSpecs.makeRoomFor(schema, table);

    TableMetadata.Builder next = TableMetadata.buildFrom(base).upgradeFormatVersion(format);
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
    return Settings.changed(write.table(), next.build(), write.properties(), Set.of());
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
}
