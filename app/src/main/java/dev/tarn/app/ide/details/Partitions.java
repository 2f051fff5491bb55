package dev.tarn.app.ide.details;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.TableDetails;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;

/** Reads a table's partitions, with their values as people write them. */
final class Partitions {
  private Partitions() {}

  static Rows read(
      Workspace workspace, TableDetails details, RowRequest request, Cancellation cancellation) {
    TableName table = details.info().name();
    List<Column> fields =
        Column.find(workspace.lake().view().metadata(table, "partitions").columns(), "partition")
                    .map(Column::type)
                    .orElse(null)
                instanceof DataType.Struct struct
            ? struct.fields()
            : List.of();
    StringBuilder values = new StringBuilder();
    for (Column field : fields) {
      String transform = details.partitionFields().getOrDefault(field.name(), "");
      values.append(readable("partition." + Sql.name(field.name()), transform));
      values.append(" AS ").append(Sql.name(field.name())).append(", ");
    }
    String query =
        """
        SELECT %s file_count AS files, record_count AS "rows", total_data_file_size_in_bytes AS bytes,
          position_delete_file_count + equality_delete_file_count AS "delete files",
          position_delete_record_count + equality_delete_record_count AS "deleted rows",
          date_trunc('second', CAST(last_updated_at AS TIMESTAMP)) AS updated
        FROM %s.partitions ORDER BY ALL\
        """
            .formatted(values, SqlText.spell(table));
    List<Rows> found = new ArrayList<>();
    workspace.sql(query, (result, _) -> found.add(result.first(request)), cancellation);
    return found.getFirst();
  }

  /** Iceberg counts years, months and hours from 1970. */
  private static String readable(String value, String transform) {
    String epoch = "TIMESTAMP '1970-01-01' + ";
    return switch (transform.substring(0, transform.indexOf('(') + 1)) {
      case "year(" -> "1970 + " + value;
      case "month(" -> "strftime(" + epoch + "to_months(" + value + "), '%Y-%m')";
      case "hour(" -> epoch + "to_hours(" + value + ")";
      default -> value;
    };
  }
}
