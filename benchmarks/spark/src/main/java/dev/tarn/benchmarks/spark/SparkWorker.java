package dev.tarn.benchmarks.spark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs each line of its input as Spark SQL, and replies with the rows, apart by semicolons, their
 * values apart by commas.
 */
final class SparkWorker {
  private SparkWorker() {}

  /** Takes the folder of a Tarn lake, which it opens as the manual tells users to. */
  static void main(String[] arguments) throws IOException {
    int cores = Runtime.getRuntime().availableProcessors();
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[" + cores + "]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "WARN")
            .config("spark.sql.shuffle.partitions", cores)
            .config("spark.sql.session.timeZone", "UTC")
            .config(
                "spark.sql.extensions",
                "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
            .config("spark.sql.catalog.tarn", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.tarn.type", "jdbc")
            .config("spark.sql.catalog.tarn.uri", "jdbc:sqlite:" + arguments[0] + "/catalog.db")
            .config("spark.sql.catalog.tarn.warehouse", arguments[0])
            .config("spark.sql.defaultCatalog", "tarn")
            .getOrCreate()) {
      for (String sql = IO.readln(); sql != null; sql = IO.readln()) {
        List<Row> rows = spark.sql(sql).collectAsList();
        IO.println("=" + rows.stream().map(row -> row.mkString(", ")).collect(joining("; ")));
      }
    }
  }
}
