package dev.tarn.engine.lake;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.jdbc.JdbcCatalog;

/**
 * Reads a lake with Iceberg's own catalog and generic reader, and none of Tarn's code. The lake
 * must lie where it was written.
 */
public final class IcebergReader implements AutoCloseable {
  private final JdbcCatalog catalog = new JdbcCatalog(_ -> new PlainFiles(), null, true);

  /** Takes paths literally, through Iceberg's own local files. */
  private static final class PlainFiles implements FileIO {
    private static final long serialVersionUID = 1L;

    @Override
    public InputFile newInputFile(String path) {
      return org.apache.iceberg.Files.localInput(path);
    }

    @Override
    public OutputFile newOutputFile(String path) {
      return org.apache.iceberg.Files.localOutput(path);
    }

    @Override
    public void deleteFile(String path) {
      try {
        Files.delete(Path.of(path));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private IcebergReader(Path lake) {

    catalog.initialize(
        "tarn",
        Map.of(
            CatalogProperties.URI,
            "jdbc:sqlite:" + lake.resolve("catalog.db").toUri(),
            CatalogProperties.WAREHOUSE_LOCATION,
            lake.toAbsolutePath().toString()));
  }

  /** Opens the folder that holds {@code catalog.db}. */
  public static IcebergReader open(Path lake) {
    return new IcebergReader(lake);
  }

  public JdbcCatalog catalog() {
    return catalog;
  }

  /** A table by its name, such as {@code shop.orders}. */
  public Table table(String name) {
    return catalog.loadTable(TableIdentifier.parse(name));
  }

  /** The current rows, in no particular order. */
  public List<Record> records(String table) {
    return records(table, Expressions.alwaysTrue());
  }

  /** The current rows that pass a filter, which Iceberg also uses to skip files. */
  public List<Record> records(String table, Expression filter) {
    return records(IcebergGenerics.read(table(table)).where(filter));
  }

  private static List<Record> records(IcebergGenerics.ScanBuilder scan) {
    try (CloseableIterable<Record> rows = scan.build()) {
      List<Record> records = new ArrayList<>();
      rows.forEach(records::add);
      return records;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The current rows, each as its values joined by {@code |}, in no particular order. */
  public List<String> rows(String table) {
    return text(records(table), table(table).schema());
  }

  /** The same of a snapshot, in the columns that it was written with. */
  public List<String> rows(String table, long snapshot) {
    Table loaded = table(table);
    Schema schema = loaded.schemas().get(loaded.snapshot(snapshot).schemaId());
    return text(
        records(IcebergGenerics.read(loaded).useSnapshot(snapshot).project(schema)), schema);
  }

  private static List<String> text(List<Record> records, Schema schema) {
    // The reader puts the columns that it needed to apply deletes after the table's own.
    int columns = schema.columns().size();
    return records.stream()
        .map(
            row ->
                IntStream.range(0, columns)
                    .mapToObj(i -> String.valueOf(row.get(i)))
                    .collect(joining("|")))
        .toList();
  }

  @Override
  public void close() {
    catalog.close();
  }
}
