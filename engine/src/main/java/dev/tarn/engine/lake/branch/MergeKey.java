package dev.tarn.engine.lake.branch;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types.NestedField;

/** The columns by which a merge tells that two branches have changed the same row. */
final class MergeKey {
  private MergeKey() {}

  /** Those that the table's property names, or else its identifier fields; perhaps none. */
  static List<String> of(TableMetadata definition) {
    String named = definition.property(Settings.KEY, "");
    if (!named.isBlank()) {
      return Arrays.stream(named.split(","))
          .map(name -> column(definition, name.strip()))
          .distinct()
          .toList();
    }
    Set<Integer> ids = definition.schema().identifierFieldIds();
    List<String> names =
        definition.schema().columns().stream()
            .filter(column -> ids.contains(column.fieldId()))
            .map(NestedField::name)
            .toList();
    return names.size() == ids.size() ? names : List.of();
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
