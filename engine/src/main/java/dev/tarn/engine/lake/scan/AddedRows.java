package dev.tarn.engine.lake.scan;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.table.RowFilter;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.types.Types.NestedField;

/** The live rows of a table that lie in files added after one of its ancestors. */
public final class AddedRows {
  private final TableState table;
  private final long after;
  private final Scanner scanner;

  /**
   * Reads them with the columns of {@code wanted}: by field id, or by name where each has added a
   * column of that name on its own.
   *
   * @param ancestor empty for all the rows
   */
  public AddedRows(TableState table, Optional<Snapshot> ancestor, Schema wanted, Scanner scanner) {
    this.table =
        table.readAs(
            new Schema(
                wanted.columns().stream()
                    .map(column -> source(column, wanted, table.schema()))
                    .toList()));
    this.after = ancestor.map(Snapshot::sequenceNumber).orElse(-1L);
    this.scanner = scanner;
  }

  private static NestedField source(NestedField column, Schema wanted, Schema own) {
    NestedField namesake = own.asStruct().caseInsensitiveField(column.name());
    return namesake != null
            && own.findField(column.fieldId()) == null
            && wanted.findField(namesake.fieldId()) == null
        ? namesake
        : column;
  }

  public List<Column> columns() {
    return TypeMapping.columns(table.schema().asStruct());
  }

  public String sql(RowFilter filter) {
    List<PlannedFile> files =
        scanner.plan(table, filter).stream()
            .filter(file -> file.data().dataSequenceNumber() > after)
            .toList();
    return scanner.rows(table, files, scanner.deletedPositions(table, files)).plain();
  }
}
