package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * The form of a batch for a stream's rows of text: a column for each field, and one for the event
 * time.
 *
 * @param fields none before any row has been seen, so that every row is a surprise
 * @param timeField the place of the field that holds event times, or -1
 */
record Mould(TextInput input, List<Findings.Field> fields, int timeField, ZoneId zone) {
  static final String TIME = "at";

  List<Reading> readings() {
    return fields.stream().map(Findings.Field::reading).toList();
  }

  /** The batch's columns. */
  List<Column> stored() {
    List<Column> columns = new ArrayList<>();
    for (Reading reading : readings()) {
      columns.add(new Column("c" + columns.size(), PlainCells.stored(reading)));
    }
    if (timeField >= 0) {
      columns.add(new Column(TIME, DataType.Simple.BIGINT));
    }
    return columns;
  }

  /** A select list that makes the rows' own columns of the batch's. */
  String select() {
    StringJoiner select = new StringJoiner(", ");
    for (int i = 0; i < fields.size(); i++) {
      Reading reading = fields.get(i).reading();
      boolean isTyped = PlainCells.stored(reading).equals(reading.type());
      if (!fields.get(i).hidden()) {
        select.add(
            (isTyped ? "c" + i : CarefulScan.cast("c" + i, reading.type()))
                + " AS "
                + Sql.name(fields.get(i).name()));
      }
    }
    return select.toString();
  }

  /** Whether rows can be read from their bytes alone, event time and all. */
  boolean allowsPlainRows() {
    return !fields.isEmpty()
        && input.encoding().equals(UTF_8)
        && input.missing().isEmpty()
        && (timeField < 0
            || PlainCells.stored(fields.get(timeField).reading()) != DataType.Simple.VARCHAR);
  }
}
