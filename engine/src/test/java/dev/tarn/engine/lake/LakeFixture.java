package dev.tarn.engine.lake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A lake in a temporary folder, a DuckDB session, and short ways to write and read. */
abstract class LakeFixture {
  static final TableName TABLE = TableName.parse("shop.t");

  @TempDir Path temporary;
  Path folder;
  Database database;
  Session session;
  Lake lake;

  @BeforeEach
  void open() {
    folder = temporary.resolve("lake");
    // Not UTC, so that a partition or a bound that depends on the session's zone shows.
    database =
        Database.open(ZoneId.of("America/St_Johns"), temporary.resolve("spill"), Optional.empty());
    session = database.session(new Cancellation());
    lake = Lake.open(folder);
  }

  @AfterEach
  void close() {
    lake.close();
    session.close();
    database.close();
  }

  static TableWrite appending(TableName table, String... partitionBy) {
    return new TableWrite(table, TableWrite.Mode.APPEND, List.of(partitionBy), Map.of());
  }

  static TableWrite overwriting(TableName table, String... partitionBy) {
    return new TableWrite(table, TableWrite.Mode.OVERWRITE, List.of(partitionBy), Map.of());
  }

  static TableWrite withProperties(Map<String, String> properties, String... partitionBy) {
    return new TableWrite(TABLE, TableWrite.Mode.APPEND, List.of(partitionBy), properties);
  }

  LakeTransaction begin() {
    return lake.begin(lake.view(), session);
  }

  long stage(LakeTransaction transaction, TableWrite write, String query) {
    return transaction.write(write, session.describe(query), query, Map.of());
  }

  TableChange commit(TableWrite write, String query) {
    try (LakeTransaction transaction = begin()) {
      stage(transaction, write, query);
      return transaction.commit().getFirst();
    }
  }

  TableChange append(String query, String... partitionBy) {
    return commit(appending(TABLE, partitionBy), query);
  }

  TableChange overwrite(String query, String... partitionBy) {
    return commit(overwriting(TABLE, partitionBy), query);
  }

  TableScan scan() {
    return lake.view().scan(TABLE, TableVersion.CURRENT);
  }

  TableScan scan(TableChange change) {
    return lake.view()
        .scan(change.table(), new TableVersion.Named(Long.toString(change.snapshot())));
  }

  TableInfo info() {
    return lake.view().describe(TABLE).orElseThrow();
  }

  /** The current columns, as in {@code id integer, name varchar}. */
  String columns() {
    return scan().columns().stream()
        .map(column -> column.name() + " " + column.type().label())
        .collect(joining(", "));
  }

  List<String> rows() {
    return rows(scan());
  }

  List<String> rows(TableScan scan) {
    String sql = scan.sql(RowFilter.ANY);
    assertThat(session.describe(sql)).isEqualTo(scan.columns());
    return rows(sql);
  }

  /** Each row as DuckDB prints its values, joined by {@code |}. */
  List<String> rows(String query) {
    return session.list(
        "SELECT concat_ws('|', *COLUMNS(*)) FROM (SELECT coalesce(CAST(COLUMNS(*) AS VARCHAR),"
            + " 'null') FROM ("
            + query
            + "))",
        row -> row.getString(1));
  }

  <T> T iceberg(Function<IcebergReader, T> reading) {
    try (IcebergReader reader = IcebergReader.open(folder)) {
      return reading.apply(reader);
    }
  }

  List<String> icebergRows() {
    return iceberg(reader -> reader.rows(TABLE.toString()));
  }

  /** Changes the table with Iceberg's own library, as another engine would. */
  void alter(Consumer<Table> change) {
    try (IcebergReader reader = IcebergReader.open(folder)) {
      change.accept(reader.table(TABLE.toString()));
    }
  }

  /** The current data files with their statistics, as Iceberg reads them. */
  List<DataFile> dataFiles() {
    List<DataFile> files = new ArrayList<>();
    alter(
        table -> {
          try (CloseableIterable<FileScanTask> tasks =
              table.newScan().includeColumnStats().planFiles()) {
            tasks.forEach(task -> files.add(task.file()));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    return files;
  }

  /** Another JVM that runs a class with the lake's folder and then these arguments. */
  ProcessBuilder process(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("-D"))
        .forEach(command::add);
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName(),
            folder.toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  /** Every file and folder under {@code root}, with a hash of each file's bytes. */
  static Map<Path, Integer> contents(Path root) throws IOException {
    Map<Path, Integer> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.toList()) {
        contents.put(path, Files.isDirectory(path) ? 0 : Arrays.hashCode(Files.readAllBytes(path)));
      }
    }
    // SQLite keeps its journal between commits, and even one that is undone writes to it.
    contents.keySet().removeIf(path -> path.endsWith("catalog.db-journal"));
    return contents;
  }
}
