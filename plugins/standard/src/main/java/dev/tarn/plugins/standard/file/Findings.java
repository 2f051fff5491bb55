package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Setting;
import java.util.List;
import java.util.Optional;

/**
 * What a survey learnt of an input.
 *
 * @param layouts one for each file, if they are delimited
 * @param whole whether the survey saw every row
 * @param direct whether DuckDB's own reader is worth trying
 * @param rows how many there are, or an estimate
 */
record Findings(
    List<Field> fields,
    List<CsvLayout> layouts,
    List<Doubt> doubts,
    boolean whole,
    boolean direct,
    long rows) {

  /**
   * A column of the files.
   *
   * @param key see {@link TextInput#key}
   * @param hidden whether it is left out, having neither a name nor a value
   */
  record Field(String key, String name, Reading reading, boolean declared, boolean hidden) {}

  /** A guess that the user should know of, and the setting that replaces it. */
  record Doubt(Setting<?> setting, String message) {}

  List<Field> shown() {
    return fields.stream().filter(field -> !field.hidden()).toList();
  }

  List<Column> columns() {
    return shown().stream().map(field -> new Column(field.name(), field.reading().type())).toList();
  }

  /** For each field, its column unless it is hidden. */
  List<Optional<Column>> cells() {
    return fields.stream()
        .map(
            field ->
                Optional.of(new Column(field.name(), field.reading().type()))
                    .filter(_ -> !field.hidden()))
        .toList();
  }

  /** A column's own name, given one that may differ in case. */
  String spelling(String name) {
    return shown().stream()
        .map(Field::name)
        .filter(own -> Sql.fold(own).equals(Sql.fold(name)))
        .findFirst()
        .orElse(name);
  }

  Findings hiding(List<String> keys) {
    return new Findings(
        fields.stream()
            .map(
                field ->
                    keys.contains(field.key())
                        ? new Field(field.key(), field.name(), new Reading.Text(), false, true)
                        : field)
            .toList(),
        layouts,
        doubts,
        whole,
        direct,
        rows);
  }

  Findings withoutDirect() {
    return new Findings(fields, layouts, doubts, whole, false, rows);
  }
}
