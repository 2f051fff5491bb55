package dev.tarn.engine.lake.history;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.KeyProperty;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowKey;
import dev.tarn.engine.table.SnapshotInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types.NestedField;

/** Finds what tells a table's rows apart. */
public final class Keys {
  private static final String EXPIRED = Settings.INTERNAL + "expired-key";
  private static final String USUAL_NAME = "id";

  private Keys() {}

  /** The summary entry by which an upsert or a merge records its key; none if it has no key. */
  public static Map<String, String> recorded(Schema schema, List<String> columns) {
    String ids =
        schema.columns().stream()
            .filter(
                field -> columns.stream().map(Sql::fold).anyMatch(Sql.fold(field.name())::equals))
            .map(field -> Integer.toString(field.fieldId()))
            .collect(joining(","));
    return ids.isEmpty() ? Map.of() : Map.of(SnapshotInfo.KEY, ids);
  }

  /** The columns {@code picked}, or without any, the best key that the table itself gives. */
  public static RowKey of(TableState table, List<String> picked) {
    if (!picked.isEmpty()) {
      return picked(table, picked);
    }
    Schema schema = table.schema();
    return ofProperty(table)
        .or(
            () ->
                named(schema, schema.identifierFieldIds().stream().map(String::valueOf).toList())
                    .map(columns -> new RowKey(columns, RowKey.Origin.IDENTIFIER_FIELDS)))
        .or(() -> ofWrites(table).map(columns -> new RowKey(columns, RowKey.Origin.WRITES)))
        .or(() -> rowIds(table))
        .or(
            () ->
                Column.find(TypeMapping.columns(schema.asStruct()), USUAL_NAME)
                    .map(column -> new RowKey(List.of(column.name()), RowKey.Origin.NAME)))
        .orElse(RowKey.NONE);
  }

  private static RowKey picked(TableState table, List<String> names) {
    Optional<RowKey> rowIds = rowIds(table).filter(key -> key.columns().equals(names));
    if (rowIds.isPresent()) {
      return rowIds.get();
    }
    List<Column> columns = TypeMapping.columns(table.schema().asStruct());
    List<String> found = new ArrayList<>();
    for (String name : names) {
      found.add(
          Column.find(columns, name)
              .orElseThrow(
                  () ->
                      TarnException.invalid(
                          "%s has no column %s to be its key.%s"
                              .formatted(
                                  table.name(), name, Spelling.hint(name, Column.names(columns)))))
              .name());
    }
    return new RowKey(found.stream().distinct().toList(), RowKey.Origin.PICKED);
  }

  /** Empty too for a version from before one of its columns was there. */
  private static Optional<RowKey> ofProperty(TableState table) {
    List<Column> columns = TypeMapping.columns(table.schema().asStruct());
    List<String> names = KeyProperty.names(table.metadata());
    List<String> found =
        names.stream()
            .flatMap(name -> Column.find(columns, name).stream())
            .map(Column::name)
            .toList();
    return Optional.of(new RowKey(found.stream().distinct().toList(), RowKey.Origin.PROPERTY))
        .filter(_ -> !found.isEmpty() && found.size() == names.size());
  }

  private static Optional<RowKey> rowIds(TableState table) {
    return Optional.of(new RowKey(List.of(RowKey.ROW_ID), RowKey.Origin.ROW_IDS))
        .filter(_ -> table.metadata().formatVersion() >= 3);
  }

  /** The snapshot's own key, or else the one that was used last. */
  private static Optional<List<String>> ofWrites(TableState table) {
    return Stream.concat(table.snapshot().stream().flatMap(Keys::of), used(table.metadata()))
        .distinct()
        .flatMap(ids -> named(table.schema(), List.of(ids.split(",", -1))).stream())
        .findFirst();
  }

  /** The keys that writes have used, newest first. */
  private static Stream<String> used(TableMetadata table) {
    return Stream.concat(
        table.snapshots().reversed().stream().flatMap(Keys::of),
        Stream.ofNullable(table.properties().get(EXPIRED)));
  }

  private static Stream<String> of(Snapshot snapshot) {
    return Stream.ofNullable(Manifests.summary(snapshot).get(SnapshotInfo.KEY));
  }

  /** The table {@code after} an expiry, remembering the key that was last used {@code before}. */
  public static TableMetadata remembered(TableMetadata before, TableMetadata after) {
    Optional<String> last = used(before).findFirst();
    return last.isEmpty() || last.equals(used(after).findFirst())
        ? after
        : TableMetadata.buildFrom(after).setProperties(Map.of(EXPIRED, last.get())).build();
  }

  /** The columns with these field ids, if there are some and all are columns. */
  private static Optional<List<String>> named(Schema schema, List<String> ids) {
    return Optional.of(
            schema.columns().stream()
                .filter(field -> ids.contains(Integer.toString(field.fieldId())))
                .map(NestedField::name)
                .toList())
        .filter(names -> !names.isEmpty() && names.size() == ids.size());
  }
}
