package dev.tarn.engine.lake.write;

import dev.tarn.engine.compute.Session;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.BucketUtil;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;

/** Iceberg's hash for bucket partitions, as DuckDB functions. DuckDB has no Murmur3 of its own. */
final class BucketHash {
  private static final String OF_LONG = "tarn_bucket_hash_long";
  private static final String OF_TEXT = "tarn_bucket_hash_text";
  private static final String OF_HEX = "tarn_bucket_hash_hex";
  private static final String OF_DECIMAL = "tarn_bucket_hash_decimal";

  private interface Hash {
    int of(DuckDBReadableVector values, long row);
  }

  private BucketHash() {}

  /**
   * SQL for the hash of a value, which for a date or a time is its count of days or microseconds.
   */
  static String sql(Session session, Type type, String value) {
    session.install("tarn_bucket_hash", BucketHash::install);
    return switch (type.typeId()) {
      case STRING -> OF_TEXT + "(" + value + ")";
      case BINARY -> OF_HEX + "(hex(" + value + "))";
      case UUID -> OF_HEX + "(replace(CAST(" + value + " AS VARCHAR), '-', ''))";
      case DECIMAL -> OF_DECIMAL + "(CAST(" + value + " AS VARCHAR))";
      default -> OF_LONG + "(CAST(" + value + " AS BIGINT))";
    };
  }

  private static void install(Connection connection) throws SQLException {
    register(
        connection,
        OF_LONG,
        DuckDBColumnType.BIGINT,
        (values, row) -> BucketUtil.hash(values.getLong(row)));
    register(
        connection,
        OF_TEXT,
        DuckDBColumnType.VARCHAR,
        (values, row) -> BucketUtil.hash(values.getString(row)));
    register(
        connection,
        OF_HEX,
        DuckDBColumnType.VARCHAR,
        (values, row) -> BucketUtil.hash(HexFormat.of().parseHex(values.getString(row))));
    register(
        connection,
        OF_DECIMAL,
        DuckDBColumnType.VARCHAR,
        (values, row) -> BucketUtil.hash(new BigDecimal(values.getString(row))));
  }

  private static void register(
      Connection connection, String name, DuckDBColumnType parameter, Hash hash)
      throws SQLException {
    try (var function = DuckDBFunctions.scalarFunction()) {
      function
          .withName(name)
          .withParameter(parameter)
          .withReturnType(DuckDBColumnType.INTEGER)
          .withVectorizedFunction(
              (input, output) -> {
                DuckDBReadableVector values = input.vector(0);
                for (long row = 0, rows = input.rowCount(); row < rows; row++) {
                  if (values.isNull(row)) {
                    output.setNull(row);
                  } else {
                    output.setInt(row, hash.of(values, row));
                  }
                }
              })
          .register(connection);
    }
  }
}
