package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.ColumnStatistics;
import dev.tarn.engine.table.Deletes;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.MetadataFile;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.engine.table.TableWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InspectionTest extends ScriptFixture {
  private TableFiles files() {
    return lake.inspect(lake.view(), TABLE);
  }

  private long head() {
    return info().currentSnapshot().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void filesAndTheirDeletesAreThoseThatIcebergPlans(int format) {
    sql(
        "CREATE TABLE shop.t (id int, part int) PARTITIONED BY (part) TBLPROPERTIES"
            + " ('format-version' = '%s', 'tarn.upsert.deletes' = 'equality')".formatted(format));
    Random random = new Random(format);
    for (int round = 0; round < 3; round++) {
      sql(
          "INSERT INTO shop.t SELECT range, range %% 3 FROM range(%s, %s)"
              .formatted(round * 20, round * 20 + 20));
      sql("DELETE FROM shop.t WHERE id % 7 = " + random.nextInt(7));
      commit(
          new TableWrite(TABLE, TableWrite.Mode.UPSERT, List.of(), Map.of(), List.of("id")),
          "SELECT " + random.nextInt(20) + " AS id, 1 AS part");
    }
    for (SnapshotInfo snapshot : info().snapshots()) {
      Map<String, List<String>> planned = new HashMap<>();
      alter(
          table ->
              table
                  .newScan()
                  .useSnapshot(snapshot.id())
                  .planFiles()
                  .forEach(
                      task ->
                          planned.put(
                              task.file().location(),
                              task.deletes().stream().map(ContentFile::location).toList())));
      List<FileEntry> live = files().live(snapshot.id());
      Deletes deletes = new Deletes(live);
      List<FileEntry> data = live.stream().filter(FileEntry::isData).toList();
      assertThat(data)
          .extracting(FileEntry::path)
          .containsExactlyInAnyOrderElementsOf(planned.keySet());
      for (FileEntry file : data) {
        List<FileEntry> applying = deletes.applyingTo(file);
        assertThat(deletes.touch(file)).isEqualTo(!applying.isEmpty());
        // Iceberg also rules out equality deletes by their bounds.
        assertThat(applying).extracting(FileEntry::path).containsAll(planned.get(file.path()));
        assertThat(applying)
            .allSatisfy(
                delete -> {
                  if (delete.kind() == FileEntry.Kind.EQUALITY_DELETES) {
                    assertThat(delete.sequence()).isGreaterThan(file.sequence());
                  } else {
                    assertThat(planned.get(file.path())).contains(delete.path());
                  }
                });
      }
    }
  }

  @Test
  void entriesAreThoseOfIcebergsOwnMetadataTable() {
    sql(
        """
        CREATE TABLE shop.t (id int) TBLPROPERTIES ('write.delete.mode' = 'copy-on-write');
        INSERT INTO shop.t VALUES (1), (2); INSERT INTO shop.t VALUES (3);
        DELETE FROM shop.t WHERE id = 1\
        """);
    List<String> found = new ArrayList<>();
    for (Manifest manifest : files().manifests(head())) {
      for (FileEntry it : files().entries(manifest)) {
        int status = List.of(FileEntry.Status.values()).indexOf(it.status());
        found.add(
            status
                + "|"
                + it.snapshot()
                + "|"
                + it.sequence()
                + "|"
                + it.path()
                + "|"
                + it.rows()
                + "|"
                + it.bytes());
      }
    }
    assertThat(found)
        .hasSize(3)
        .containsExactlyInAnyOrderElementsOf(
            sql(
                "SELECT status, snapshot_id, sequence_number, data_file.file_path,"
                    + " data_file.record_count, data_file.file_size_in_bytes FROM shop.t.entries"));
  }

  @Test
  void partitionsAndBoundsReadAsValuesAlsoAfterTheirColumnIsRenamedOrDropped() {
    sql(
        """
        CREATE TABLE shop.t (ts timestamp, city text, amount decimal(9,2))
          PARTITIONED BY (day(ts), city);
        INSERT INTO shop.t VALUES ('2026-03-01 08:00', 'Tōkyō', 1.5), ('2026-03-01 09:30', 'Tōkyō', 20),
          ('1969-12-31 23:00', NULL, NULL);
        ALTER TABLE shop.t DROP PARTITION FIELD city;
        ALTER TABLE shop.t RENAME COLUMN amount TO total\
        """);
    alter(table -> table.updateSchema().deleteColumn("city").commit());
    Manifest manifest = files().manifests(head()).getFirst();
    assertThat(manifest.partitions().getFirst())
        .isEqualTo(
            new Manifest.Range(
                "ts_day", Optional.of("1969-12-31"), Optional.of("2026-03-01"), false));
    List<FileEntry> entries = files().entries(manifest);
    assertThat(entries)
        .extracting(entry -> entry.partition().toString())
        .containsExactlyInAnyOrder("ts_day=2026-03-01, city=Tōkyō", "ts_day=1969-12-31, city=NULL");
    FileEntry tokyo = entries.stream().filter(entry -> entry.rows() == 2).findFirst().orElseThrow();
    assertThat(files().statistics(manifest, tokyo))
        .extracting(
            it ->
                it.column()
                    + " "
                    + it.lower().orElseThrow().text()
                    + ".."
                    + it.upper().orElseThrow().text())
        .containsExactly(
            "ts 2026-03-01 08:00:00..2026-03-01 09:30:00",
            "city Tōkyō..Tōkyō",
            "total 1.50..20.00");
    assertThat(
            files()
                .statistics(manifest, "total")
                .get(entries.indexOf(tokyo))
                .flatMap(ColumnStatistics::upper))
        .contains(new ColumnStatistics.Bound("20.00", 20));
    assertThat(files().partitioning(manifest.spec())).hasSize(2).startsWith("day(ts)");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aDeleteFileShowsTheRowsThatItHidesAndADataFileStillHoldsThem(int format) {
    sql(
        """
        CREATE TABLE shop.t (id int) TBLPROPERTIES ('format-version' = '%s');
        INSERT INTO shop.t VALUES (10), (11), (12); DELETE FROM shop.t WHERE id = 11\
        """
            .formatted(format));
    List<FileEntry> live = files().live(head());
    String data = FileEntry.nameOf(live.getFirst().path());
    assertThat(rows("SELECT id FROM (" + files().storedRows(live.getFirst()) + ")"))
        .containsExactly("10", "11", "12");
    assertThat(rows(files().hiddenRows(live.getLast(), head()))).containsExactly("1|11|" + data);
  }

  @Test
  void eachSnapshotKnowsItsMetadataFileUntilTheLogForgetsIt() {
    sql(
        """
        CREATE TABLE shop.t (id int) TBLPROPERTIES ('write.metadata.previous-versions-max' = '4');
        INSERT INTO shop.t VALUES (1); INSERT INTO shop.t VALUES (2); INSERT INTO shop.t VALUES (3);
        ALTER TABLE shop.t ADD COLUMN a int; INSERT INTO shop.t VALUES (4, 4);
        ALTER TABLE shop.t CREATE TAG kept\
        """);
    TableFiles files = files();
    List<MetadataFile> log = files.metadataFiles();
    assertThat(files.introducing(info().snapshots().getFirst().id())).isEmpty();
    for (SnapshotInfo snapshot : info().snapshots().subList(2, 4)) {
      int place = files.introducing(snapshot.id()).orElseThrow();
      assertThat(files.json(log.get(place), 10)).contains("\"snapshot-id\": " + snapshot.id());
      assertThat(files.json(log.get(place - 1), 10)).doesNotContain(Long.toString(snapshot.id()));
    }
    assertThat(files.json(log.getLast(), 1)).contains("… 3 earlier, not shown");
  }

  @Test
  void aMovedLakeIsReadWhereItLiesAndAMissingManifestIsNamed() throws IOException {
    sql("CREATE TABLE shop.t AS SELECT 1 AS id");
    long head = head();
    Path moved = Files.move(folder, temporary.resolve("moved"));
    try (Lake other = Lake.open(moved)) {
      TableFiles files = other.inspect(other.view(), TABLE);
      Manifest manifest = files.manifests(head).getFirst();
      assertThat(files.sizeOnDisk(manifest.path())).contains(manifest.bytes());
      assertThat(files.json(files.metadataFiles().getLast(), 5)).contains("\"format-version\": 2");
      Files.delete(moved.resolve("shop/t/metadata").resolve(FileEntry.nameOf(manifest.path())));
      assertThat(files.sizeOnDisk(manifest.path())).isEmpty();
      assertThatThrownBy(() -> files.entries(manifest))
          .isInstanceOf(TarnException.class)
          .hasMessageContaining(FileEntry.nameOf(manifest.path()) + " is missing");
    }
  }

  @Test
  void aLongHistoryIsAValidTableAndEachStepReadsOnlyWhatIsNew() throws IOException {
    HugeTable.create(folder, TABLE, 105, 2);
    assertThat(dataFiles()).hasSize(210);
    List<FileEntry> before = files().live(HugeTable.id(104));
    List<FileEntry> after = files().live(HugeTable.id(105));
    assertThat(after).hasSize(210);
    IntStream.range(0, 208).forEach(i -> assertThat(after.get(i)).isSameAs(before.get(i)));
  }
}
