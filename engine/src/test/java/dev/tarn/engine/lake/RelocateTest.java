package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class RelocateTest extends ScriptFixture {
  private static final String ENTRIES =
      "SELECT status, snapshot_id, sequence_number, data_file.record_count, data_file.first_row_id"
          + " FROM shop.t.all_entries ORDER BY ALL";

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aMovedLakeIsReadByOtherEnginesInEverySnapshot(int format) throws IOException {
    fill(format);
    List<List<String>> before = snapshots();
    List<String> lineage = sql(ENTRIES);
    Path old = folder;
    reopen(Files.move(folder, temporary.resolve("it's moved")));

    assertThat(relocate()).containsExactly(TABLE);

    assertThat(snapshots()).isEqualTo(before);
    assertThat(sql(ENTRIES)).isEqualTo(lineage);
    assertThat(sql("FROM shop.t.tag_v1")).hasSize(5);
    assertThat(sql("CALL remove_orphan_files('shop.t', now() + INTERVAL 1 DAY)")).isEmpty();
    assertThat(relocate()).isEmpty();
    sql("DELETE FROM shop.t WHERE id = 4");
    assertThat(icebergRows())
        .containsExactlyInAnyOrder("0|0", "3|1", "20|0")
        .containsExactlyInAnyOrderElementsOf(rows());
    assertThat(old).doesNotExist();
  }

  @Test
  void aCopyChangesAndDeletesOnlyItsOwnFiles() throws IOException {
    fill(2);
    Path original = folder;
    Map<Path, Integer> before = contents(original);
    reopen(copy(original));

    assertThat(sql("INSERT OVERWRITE shop.t VALUES (7, 7); CALL expire_snapshots('shop.t', now())"))
        .doesNotContain("0|0|0|0|0|0");
    assertThat(sql("CALL remove_orphan_files('shop.t', now() + INTERVAL 1 DAY)")).isEmpty();
    relocate();

    assertThat(icebergRows()).containsExactly("7|7");
    assertThat(contents(original)).isEqualTo(before);
  }

  @Test
  void addedFilesAndRegisteredTablesMoveWithTheProject() throws IOException {
    Path first = Files.createDirectory(temporary.resolve("first"));
    reopen(first.resolve("data"));
    append("SELECT 1 AS id");
    String metadata = sql("SELECT file FROM shop.t.metadata_log_entries").getFirst();
    reopen(first.resolve("lake"));
    session.execute("COPY (SELECT 5 AS id) TO " + Sql.text(first + "/added.parquet"));
    sql(
        "CREATE TABLE shop.t (id int); CALL add_files('shop.t', 'first/added.parquet'); CALL"
            + " register_table('ext.t', "
            + Sql.text(metadata)
            + ")");
    Path second = Files.move(first, temporary.resolve("second"));
    Map<Path, Integer> outside = contents(second.resolve("data"));
    reopen(second.resolve("lake"));

    assertThat(relocate()).hasSize(2);

    assertThat(relocate()).isEmpty();
    assertThat(sql("SELECT file_path FROM shop.t.files"))
        .containsExactly(second + "/added.parquet");
    assertThat(sql("FROM ext.t UNION ALL FROM shop.t")).containsExactly("1", "5");
    assertThatThrownBy(() -> sql("CALL expire_snapshots('ext.t')"))
        .hasMessageContaining("outside the lake");
    assertThatThrownBy(() -> sql("CALL remove_orphan_files('ext.t')"))
        .hasMessageContaining("outside the lake");
    assertThat(contents(second.resolve("data"))).isEqualTo(outside);
  }

  @Test
  void aWriteThatBeganBeforeConflicts() throws IOException {
    fill(2);
    reopen(Files.move(folder, temporary.resolve("moved")));
    try (LakeTransaction slow = begin()) {
      stage(slow, appending(TABLE), "SELECT 9 AS id");
      relocate();

      assertThatThrownBy(slow::commit).hasMessageContaining("another writer relocated it");
    }
    assertThat(icebergRows()).hasSize(4);
  }

  @Test
  void aMissingFileIsNamedAndNothingChanges() throws IOException {
    fill(2);
    Path lost =
        folder.relativize(Path.of(sql("SELECT file_path FROM shop.t.delete_files").getFirst()));
    reopen(Files.move(folder, temporary.resolve("moved")));
    Files.delete(folder.resolve(lost));
    Map<Path, Integer> before = contents(folder);

    assertThatThrownBy(this::relocate).hasMessageContaining(folder.resolve(lost) + " is missing");
    assertThat(contents(folder)).isEqualTo(before);
  }

  private void fill(int format) {
    sql(
        """
        CREATE TABLE shop.t PARTITIONED BY (part) TBLPROPERTIES ('format-version' = '%s')
          AS SELECT range AS id, range %% 2 AS part FROM range(6);
        DELETE FROM shop.t WHERE id = 1;
        ALTER TABLE shop.t CREATE TAG v1;
        UPDATE shop.t SET id = 20 WHERE id = 2;
        DELETE FROM shop.t WHERE id = 5
        """
            .formatted(format));
  }

  private List<List<String>> snapshots() {
    return iceberg(
        reader ->
            info().snapshots().stream()
                .map(
                    snapshot ->
                        reader.rows(TABLE.toString(), snapshot.id()).stream().sorted().toList())
                .toList());
  }

  private List<TableName> relocate() {
    try (LakeTransaction transaction = begin()) {
      List<TableName> moved = transaction.relocate();
      transaction.commit();
      return moved;
    }
  }

  private void reopen(Path place) {
    lake.close();
    folder = place;
    lake = Lake.open(place);
  }

  private Path copy(Path original) throws IOException {
    Path copy = temporary.resolve("copy");
    for (Path path : contents(original).keySet()) {
      Files.copy(path, copy.resolve(original.relativize(path)));
    }
    return copy;
  }
}
