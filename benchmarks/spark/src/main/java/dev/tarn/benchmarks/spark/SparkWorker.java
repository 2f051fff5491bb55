package dev.tarn.benchmarks.spark;

import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs each line of its input as Spark SQL, and replies with the first value of the result. */
final class SparkWorker {
  private SparkWorker() {}

  /** Takes the folder of the Iceberg catalog {@code lake}. */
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
            .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.lake.type", "hadoop")
            .config("spark.sql.catalog.lake.warehouse", arguments[0])
            .getOrCreate()) {
      for (String sql = IO.readln(); sql != null; sql = IO.readln()) {
        List<Row> rows = spark.sql(sql).collectAsList();
        IO.println("=" + (rows.isEmpty() ? "" : rows.getFirst().get(0)));
      }
    }
  }
}
