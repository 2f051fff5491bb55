package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.Setting;
import java.util.List;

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

  Findings withoutDirect() {
    return new Findings(fields, layouts, doubts, whole, false, rows);
  }
}
