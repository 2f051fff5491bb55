package dev.tarn.engine.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.SqliteCatalog;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.apache.iceberg.catalog.TableIdentifier;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBFunctions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitTest extends LakeFixture {
  private static final TableName OTHER = TableName.parse("other.u");

  /** Appends rows one commit at a time, as a process of its own. */
  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    try (Database database =
            Database.open(ZoneOffset.UTC, folder.resolveSibling("spill"), Optional.empty());
        Session session = database.session(new Cancellation());
        Lake lake = Lake.open(folder)) {
      for (int i = 0; i < 10; i++) {
        String query = "SELECT " + i + " AS " + arguments[1];
        try (LakeTransaction transaction = lake.begin(lake.view(), session)) {
          transaction.write(appending(TABLE), session.describe(query), query, Map.of());
          transaction.commit();
        }
      }
    }
  }

  @Test
  void appendsOfTwoProcessesAllLand() throws Exception {
    List<Process> writers = new ArrayList<>();
    for (String column : List.of("a", "b")) {
      writers.add(process(CommitTest.class, column).redirectErrorStream(true).start());
    }
    for (Process writer : writers) {
      String output = new String(writer.getInputStream().readAllBytes(), UTF_8);
      assertThat(writer.waitFor()).as(output).isZero();
    }
    assertThat(rows("SELECT count(*), sum(a), sum(b) FROM (" + scan().sql(RowFilter.ANY) + ")"))
        .containsExactly("20|45|45");
    assertThat(info().ancestry()).hasSize(20);
    assertThat(contents(folder.resolve("shop/t/data"))).hasSize(1 + 20);
    assertThat(contents(folder.resolve("shop/t/metadata"))).hasSize(1 + 3 * 20);
  }

  @Test
  void commitsSeveralTablesAndWritesTogether() {
    append("SELECT 0 AS id");
    LakeView before = lake.view();
    before.describe(OTHER);
    try (LakeTransaction transaction = begin()) {
      stage(transaction, appending(TABLE), "SELECT 1 AS id -- a comment");
      assertThat(rows(transaction.staged(TABLE))).containsExactly("0", "1");
      String query = "SELECT 9 AS id";
      transaction.write(
          appending(OTHER), session.describe(query), query, Map.of(SnapshotInfo.RUN, "r1"));
      stage(transaction, overwriting(TABLE, "v"), "SELECT 2 AS id, 'x' AS v");
      stage(transaction, appending(TABLE), "SELECT 3 AS id, true AS w");
      assertThat(rows(transaction.staged(TABLE))).containsExactly("2|x|null", "3|null|true");
      assertThat(lake.tables()).containsExactly(TABLE);
      assertThat(transaction.commit())
          .extracting(TableChange::table)
          .containsExactly(TABLE, OTHER, TABLE, TABLE);
    }
    assertThat(icebergRows()).containsExactlyInAnyOrder("2|x|null", "3|null|true");
    assertThat(lake.view().describe(OTHER).orElseThrow().snapshots().getFirst().summary())
        .containsEntry(SnapshotInfo.RUN, "r1");
    assertThat(rows(before.scan(TABLE, TableVersion.CURRENT))).containsExactly("0");
    assertThat(rows(lake.view().metadata(TABLE, "history")))
        .as("only states that were current")
        .hasSize(2);
    assertThat(rows(lake.view().metadata(TABLE, "metadata_log_entries"))).hasSize(2);
  }

  @Test
  void anAppendLandsAfterOthersChangedColumnsAndPartitioning() {
    append("SELECT 1 AS id, true AS old");
    try (LakeTransaction slow = begin()) {
      stage(slow, appending(TABLE), "SELECT 2 AS id, 'mine' AS x");
      overwrite("SELECT 3::BIGINT AS id, 4 AS old", "bucket(2, id)");
      slow.commit();
    }
    assertThat(columns()).isEqualTo("id bigint, old integer, x varchar");
    assertThat(rows()).containsExactly("3|4|null", "2|null|mine");
    assertThat(icebergRows()).containsExactlyInAnyOrder("3|4|null", "2|null|mine");
  }

  @Test
  void anOverwriteOfATableThatMovedConflicts() throws IOException {
    append("SELECT 1 AS id");
    LakeView view = lake.view();
    view.scan(TABLE, TableVersion.CURRENT);
    TableChange theirs = append("SELECT 2 AS id");
    var before = contents(folder);
    try (LakeTransaction transaction = lake.begin(view, session)) {
      stage(transaction, appending(OTHER), "SELECT 1 AS id");
      stage(transaction, overwriting(TABLE), "SELECT 3 AS id");
      assertThatThrownBy(transaction::commit)
          .hasMessageContainingAll("shop.t", "snapshot " + theirs.snapshot(), "Run again");
    }
    assertThat(contents(folder)).isEqualTo(before);
  }

  @Test
  void anAppendThatNoLongerFitsConflicts() {
    try (LakeTransaction slow = begin()) {
      stage(slow, appending(TABLE), "SELECT true AS id");
      append("SELECT 1 AS id");
      assertThatThrownBy(slow::commit).hasMessageContainingAll("Conflict", "Column id");
    }
    assertThat(rows()).containsExactly("1");
  }

  @Test
  void anAppendToADroppedTableConflicts() {
    append("SELECT 1 AS id");
    try (LakeTransaction slow = begin()) {
      stage(slow, appending(TABLE), "SELECT 2 AS id");
      iceberg(reader -> reader.catalog().dropTable(TableIdentifier.parse("shop.t"), false));
      assertThatThrownBy(slow::commit).hasMessageContaining("dropped");
    }
    assertThat(lake.tables()).isEmpty();
  }

  @Test
  void aFailureOnTheSecondTableUndoesTheFirst() throws Exception {
    append("SELECT 1 AS id");
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("catalog.db"));
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TRIGGER fail BEFORE INSERT ON iceberg_tables BEGIN SELECT RAISE(ABORT, 'no"
              + " room'); END");
    }
    var before = contents(folder);
    try (LakeTransaction transaction = begin()) {
      stage(transaction, appending(TABLE), "SELECT 2 AS id");
      stage(transaction, appending(OTHER), "SELECT 2 AS id");
      assertThatThrownBy(transaction::commit).hasMessageContainingAll("catalog.db", "no room");
    }
    assertThat(contents(folder)).isEqualTo(before);
  }

  @Test
  void aLostRaceIsRunAgain() throws IOException {
    Lake rival = lake;
    AtomicInteger attempts = new AtomicInteger();
    lake =
        swappingWith(
            (catalog, swaps) -> {
              if (attempts.incrementAndGet() < 3) {
                try (LakeTransaction transaction = rival.begin(rival.view(), session)) {
                  stage(transaction, appending(TABLE), "SELECT " + attempts + " AS id");
                  transaction.commit();
                }
              }
              return catalog.swap(swaps, List.of(), Map.of());
            });
    append("SELECT 9 AS id");
    assertThat(rows()).containsExactly("1", "2", "9");
    assertThat(contents(folder).keySet())
        .filteredOn(path -> path.toString().contains("metadata"))
        .hasSize(1 + 3 * 3);
  }

  @Test
  void anUnknownOutcomeDeletesNothing() throws IOException {
    lake =
        swappingWith(
            (catalog, swaps) -> {
              catalog.swap(swaps, List.of(), Map.of());
              throw new Catalog.UnknownOutcomeException(new SQLException("disk I/O error"));
            });
    assertThatThrownBy(() -> append("SELECT 1 AS id")).hasMessageContaining("may or may not");
    assertThat(rows()).containsExactly("1");

    assertThatThrownBy(() -> overwrite("SELECT 2 AS id")).hasMessageContaining("may or may not");
    Set<Path> before = contents(folder).keySet();
    Maintenance expiry =
        new Maintenance.Expire(
            TABLE,
            Optional.empty(),
            OptionalInt.empty(),
            List.of(info().snapshots().getFirst().id()));
    assertThatThrownBy(() -> lake.maintain(expiry, Map.of(), _ -> {}, session))
        .hasMessageContaining("may or may not");
    assertThat(info().snapshots()).hasSize(1);
    assertThat(before).allMatch(Files::exists);
  }

  @ParameterizedTest
  @ValueSource(strings = {"i", "bucket(4, i)"})
  void aFailedWriteLeavesNothing(String column) {
    String query =
        "SELECT CASE WHEN i = 600000 THEN error('late') ELSE i % 5 END AS i, i AS n FROM"
            + " range(700000) t(i)";
    try (LakeTransaction transaction = begin()) {
      stage(transaction, appending(OTHER, column), "SELECT 1 AS i, 2 AS n");
      assertThatThrownBy(() -> stage(transaction, appending(TABLE), query))
          .isInstanceOfSatisfying(QueryException.class, e -> assertThat(e.sql()).contains(query));
      assertThatThrownBy(() -> stage(transaction, appending(TABLE, column), query))
          .hasMessage("late");
    }
    assertThat(folder).doesNotExist();
  }

  @Test
  void aCancelledWriteLeavesNothing() {
    session.install(
        "stop",
        connection -> {
          try (var function = DuckDBFunctions.scalarFunction()) {
            function
                .withName("stop")
                .withParameter(DuckDBColumnType.BIGINT)
                .withReturnType(DuckDBColumnType.BIGINT)
                .withLongFunction(
                    i -> {
                      if (i == 300_000) {
                        session.cancellation().cancel();
                      }
                      return i;
                    })
                .register(connection);
          }
        });
    assertThatThrownBy(() -> append("SELECT stop(i) AS i FROM range(10000000000) t(i)"))
        .hasMessage("Cancelled.");
    assertThat(folder).doesNotExist();
  }

  private Lake swappingWith(BiFunction<Catalog, List<Catalog.Swap>, Boolean> swap) {
    Catalog real = new SqliteCatalog(folder);
    return new Lake(
        folder,
        new Catalog() {
          @Override
          public Catalog.Contents read() {
            return real.read();
          }

          @Override
          public Map<String, String> notes(String prefix) {
            return real.notes(prefix);
          }

          @Override
          public boolean swap(
              List<Catalog.Swap> swaps, List<Catalog.RefSwap> refs, Map<String, String> notes) {
            return swap.apply(real, swaps);
          }
        });
  }
}
