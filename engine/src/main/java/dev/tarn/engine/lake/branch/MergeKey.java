package dev.tarn.engine.lake.branch;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.history.Keys;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.KeyProperty;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowKey;
import java.util.List;
import org.apache.iceberg.TableMetadata;

/** The columns by which a merge tells that two branches have changed the same row. */
final class MergeKey {
  private MergeKey() {}

  /** Those that the table's property names, or else the key that it is known to have; or none. */
  static List<String> of(TableState table) {
    if (table.metadata().properties().containsKey(Settings.KEY)) {
      return KeyProperty.names(table.metadata()).stream()
          .map(name -> column(table.metadata(), name))
          .distinct()
          .toList();
    }
    RowKey key = Keys.of(table, List.of());
    return key.origin() == RowKey.Origin.IDENTIFIER_FIELDS || key.origin() == RowKey.Origin.WRITES
        ? key.columns()
        : List.of();
  }

  /** The table's own spelling of a column of a key. */
  static String column(TableMetadata definition, String name) {
    List<Column> columns = TypeMapping.columns(definition.schema().asStruct());
    return Column.find(columns, name)
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "The key names %s, which is no column of the table. Correct the property %s.%s"
                        .formatted(name, Settings.KEY, Spelling.hint(name, Column.names(columns)))))
        .name();
  }
}
