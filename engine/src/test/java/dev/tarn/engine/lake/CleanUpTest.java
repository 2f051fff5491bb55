package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.io.Job;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Test;

/** What expiry and orphan removal delete, and above all what they leave. */
final class CleanUpTest extends ScriptFixture {
  private static final String ORPHANS =
      "CALL remove_orphan_files('shop.t', now() + INTERVAL 1 DAY)";
  private static final String EXPIRE = "CALL expire_snapshots('shop.t', now() + INTERVAL 1 DAY)";

  @Test
  void aPlanWritesNothingAndSaysWhatThenHappens() throws IOException {
    append("SELECT 1 AS id");
    overwrite("SELECT 2 AS id");
    Maintenance request =
        new Maintenance.Expire(
            TABLE,
            Optional.of(new Maintenance.Cutoff.Ago(Duration.ZERO)),
            OptionalInt.empty(),
            List.of());
    Map<Path, Integer> before = contents(folder);

    MaintenanceReport plan = lake.view().plan(request, session);

    assertThat(contents(folder)).isEqualTo(before);
    long bytes = plan.paths().stream().mapToLong(file -> file.toFile().length()).sum();
    assertThat(plan.row()).startsWith("1", "3", Long.toString(bytes));
    assertThat(plan.sentence())
        .startsWith("Would expire 1 of the 2 snapshots of shop.t, and delete 3 files (");
    assertThat(lake.maintain(request, Map.of(), _ -> {}, session).paths()).isEqualTo(plan.paths());
    before.keySet().removeAll(contents(folder).keySet());
    assertThat(before.keySet()).containsExactlyElementsOf(plan.paths());
  }

  @Test
  void onlyOldStraysInTheTablesFolderAreOrphans() throws IOException {
    append("SELECT 1 AS id");
    Path old = stray("shop/t/data/old.parquet", 4);
    Path killed = stray("shop/t/data/.writing-1/part.parquet", 4);
    List<Path> kept =
        List.of(
            stray("shop/t/data/new.parquet", 2),
            stray("shop/t/data/.notes", 4),
            stray("shop/t/metadata/version-hint.text", 4),
            stray("audit.reports/1.json", 4),
            stray("../elsewhere/file.parquet", 4));
    Files.createSymbolicLink(folder.resolve("shop/t/data/link"), temporary.resolve("elsewhere"));

    assertThat(sql("CALL remove_orphan_files('shop.t', dry_run => true)"))
        .containsExactly(killed.toString(), old.toString());
    assertThat(sql("CALL remove_orphan_files('shop.t', location => 'lake/shop/t/metadata')"))
        .isEmpty();
    assertThatThrownBy(() -> sql("CALL remove_orphan_files('shop.t', location => 'elsewhere')"))
        .hasMessageContaining("is not in the folder of shop.t");
    assertThat(old).exists();
    assertThat(sql("CALL remove_orphan_files('shop.t')")).hasSize(2);

    assertThat(List.of(old, killed.getParent())).noneMatch(Files::exists);
    assertThat(kept).allMatch(Files::exists);
  }

  @Test
  void aFileIsReachedHoweverItsPathIsSpelt() throws IOException {
    append("SELECT 1 AS id");
    DataFile model = dataFiles().getFirst();
    Path data = folder.resolve("shop/t/data");
    Path link = Files.createSymbolicLink(temporary.resolve("link"), data);
    List<String> spellings =
        List.of(
            "file:" + data + "/0",
            "file://" + data + "/1",
            link + "/2",
            data + "/../data//3",
            "s3://bucket/4");
    for (int i = 0; i < spellings.size(); i++) {
      Files.copy(Path.of(model.location()), data.resolve("" + i));
      share(TABLE, model, spellings.get(i));
    }

    assertThat(sql(ORPHANS)).isEmpty();
  }

  @Test
  void filesThatAnotherTableUsesStay() throws IOException {
    append("SELECT 1 AS id");
    sql("CREATE TABLE shop.other (id int)");
    DataFile shared = dataFiles().getFirst();
    share(TableName.parse("shop.other"), shared, shared.location());
    overwrite("SELECT 2 AS id");

    assertThat(sql(EXPIRE)).containsExactly("0|0|0|1|1|0");
    assertThat(sql(ORPHANS)).isEmpty();
    assertThat(sql("FROM shop.other")).containsExactly("1");
  }

  @Test
  void addedFilesAndFilesBehindALinkOutOfTheLakeStay() throws IOException {
    Path added = temporary.resolve("added.parquet");
    session.execute("COPY (SELECT 5 AS id) TO " + Sql.text(added.toString()));
    append("SELECT 1 AS id");
    Path linked = Files.move(folder.resolve("shop/t/data"), temporary.resolve("disk"));
    Files.createSymbolicLink(folder.resolve("shop/t/data"), linked);
    sql("CALL add_files('shop.t', 'added.parquet'); INSERT OVERWRITE shop.t VALUES (2)");
    Map<Path, Integer> before = contents(linked);

    assertThat(sql(EXPIRE)).containsExactly("0|0|0|2|2|0");
    assertThat(sql(ORPHANS)).isEmpty();
    assertThat(added).exists();
    assertThat(contents(linked)).isEqualTo(before);
  }

  @Test
  void aStaleVersionHintHidesNoCommit() throws IOException {
    append("SELECT 1 AS id");
    Path metadata = folder.resolve("shop/t/metadata");
    Path first = newestMetadata();
    append("SELECT 2 AS id");
    Files.copy(first, metadata.resolve("v1.metadata.json"));
    Files.move(newestMetadata(), metadata.resolve("v2.metadata.json"));
    Files.writeString(metadata.resolve("version-hint.text"), "1");
    sql(
        "DROP TABLE shop.t; CALL register_table('shop.t',"
            + " 'lake/shop/t/metadata/v1.metadata.json')");

    assertThat(sql(ORPHANS)).isEmpty();
  }

  @Test
  void damageInWhatIsKeptStopsACleanUpAndInWhatExpiresDoesNot() throws IOException {
    append("SELECT 1 AS id");
    Path lost = Path.of(sql("SELECT path FROM shop.t.manifests").getFirst());
    overwrite("SELECT 2 AS id");
    Files.write(lost, new byte[3]);
    Map<Path, Integer> before = contents(folder);

    assertThatThrownBy(() -> sql(ORPHANS)).hasMessageContaining(lost + " is damaged");
    assertThat(contents(folder)).isEqualTo(before);
    assertThat(sql(EXPIRE)).containsExactly("0|0|0|1|1|0");
    assertThat(sql(ORPHANS)).singleElement().asString().endsWith(".parquet");
    assertThat(rows()).containsExactly("2");
  }

  @Test
  void aRunningJobKeepsTheSnapshotThatItReads() throws IOException {
    for (int id = 1; id <= 4; id++) {
      overwrite("SELECT " + id + " AS id");
    }
    for (Path file : contents(folder).keySet()) {
      age(file, 1);
    }
    try (Session other = database.session(new Cancellation());
        LakeTransaction reading = lake.begin(lake.view(), other)) {
      TableScan pinned = reading.view().scan(TABLE, TableVersion.CURRENT);
      overwrite("SELECT 5 AS id");
      overwrite("SELECT 6 AS id");

      assertThat(sql(EXPIRE.replace("DAY)", "DAY, dry_run => true)")).getFirst())
          .contains("expire 2 of the 6", "may still need 3 old snapshots");
      sql(EXPIRE);
      assertThat(rows(pinned)).containsExactly("4");
    }
    sql(EXPIRE);
    assertThat(info().snapshots()).hasSize(1);
  }

  @Test
  void aWriteInAnotherProcessKeepsItsFilesUntilItIsKilled() throws Exception {
    append("SELECT 1 AS id");
    Path old = stray("shop/t/data/old.parquet", 1);
    Process writer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                SlowWriter.class.getName(),
                folder.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (BufferedReader said = writer.inputReader()) {
      Path unfinished = Path.of(said.readLine());

      assertThat(sql(ORPHANS)).containsExactly(old.toString());
      writer.destroyForcibly().waitFor();
      assertThat(sql(ORPHANS)).containsExactly(unfinished.toString());
    } finally {
      writer.destroyForcibly();
    }
  }

  /** Writes a file as a transaction does, names it, and then waits. */
  static final class SlowWriter {
    static void main(String[] arguments) throws IOException {
      Path lake = Path.of(arguments[0]);
      try (var _ = Job.begin(lake, "writer", Instant.now())) {
        System.out.println(Files.createFile(lake.resolve("shop/t/data/unfinished.parquet")));
        System.in.read();
      }
    }
  }

  @Test
  void aWriteInThisProcessKeepsItsFilesAndCommits() {
    append("SELECT 1 AS id");
    try (Session other = database.session(new Cancellation());
        LakeTransaction slow = lake.begin(lake.view(), other)) {
      stage(slow, appending(TABLE), "SELECT 2 AS id");

      assertThat(sql(ORPHANS)).isEmpty();
      slow.commit();
    }
    assertThat(icebergRows()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aRewriteOfManifestsLandsBesideOtherCommits() {
    sql(
        "CREATE TABLE shop.t AS FROM range(3) t(id); INSERT INTO shop.t VALUES (3); INSERT INTO"
            + " shop.t VALUES (4)");
    for (String other :
        List.of(
            "INSERT INTO shop.t VALUES (5), (6)",
            "INSERT INTO shop.t VALUES (7); DELETE FROM shop.t WHERE id IN (1, 3)")) {
      try (LakeTransaction slow = begin()) {
        slow.maintain(Maintenance.RewriteManifests.of(TABLE), Map.of(), _ -> {});
        sql(other);
        slow.commit();
      }
    }

    assertThat(icebergRows()).containsExactlyInAnyOrder("0", "2", "4", "5", "6", "7");
    assertThat(sql("FROM shop.t.manifests")).hasSize(2);
    assertThat(sql(ORPHANS)).isEmpty();
  }

  @Test
  void aTagMadeDuringAnExpiryKeepsItsSnapshot() {
    long first = append("SELECT 1 AS id").snapshot();
    overwrite("SELECT 2 AS id");
    try (LakeTransaction slow = begin()) {
      slow.maintain(
          new Maintenance.Expire(TABLE, Optional.empty(), OptionalInt.empty(), List.of(first)),
          Map.of(),
          _ -> {});
      sql("ALTER TABLE shop.t CREATE TAG kept AS OF VERSION " + first);
      assertThatThrownBy(slow::commit).hasMessageContaining("Conflict");
    }
    assertThat(sql("FROM shop.t.tag_kept")).containsExactly("1");
  }

  @Test
  void aTagPastItsOwnAgeGoes() {
    long first = append("SELECT 1 AS id").snapshot();
    alter(
        table ->
            table.manageSnapshots().createTag("brief", first).setMaxRefAgeMs("brief", 1).commit());
    overwrite("SELECT 2 AS id");

    assertThat(sql(EXPIRE.replace("DAY)", "DAY, dry_run => true)")).getFirst())
        .contains("and its outlived ref brief,");
    sql(EXPIRE);
    assertThat(sql("SELECT name FROM shop.t.refs")).containsExactly("main");
  }

  @Test
  void metadataFilesGoAsTheyLeaveTheLog() throws IOException {
    sql(
        "CREATE TABLE shop.t (id int) TBLPROPERTIES ('write.metadata.previous-versions-max' ="
            + " '2')");
    sql("INSERT INTO shop.t VALUES (1);".repeat(5));
    assertThat(metadataFiles())
        .map(Path::toString)
        .hasSize(3)
        .isEqualTo(sql("SELECT file FROM shop.t.metadata_log_entries"));

    sql(
        "ALTER TABLE shop.t SET TBLPROPERTIES ('write.metadata.delete-after-commit.enabled' ="
            + " 'false')");
    assertThat(metadataFiles()).hasSize(4);
  }

  private List<Path> metadataFiles() throws IOException {
    return contents(folder).keySet().stream()
        .filter(file -> file.toString().matches(".*/\\d+-[^/]*\\.json"))
        .toList();
  }

  private Path newestMetadata() throws IOException {
    return metadataFiles().getLast();
  }

  /** Has another engine append a file like {@code model}, under some path. */
  private void share(TableName table, DataFile model, String path) {
    try (IcebergReader reader = IcebergReader.open(folder)) {
      Table target = reader.table(table.toString());
      target
          .newAppend()
          .appendFile(
              DataFiles.builder(target.spec())
                  .copy(model)
                  .withPath(path)
                  .withFormat(FileFormat.PARQUET)
                  .build())
          .commit();
    }
  }

  private Path stray(String path, int days) throws IOException {
    Path file = folder.resolve(path).normalize();
    Files.createDirectories(file.getParent());
    return age(Files.writeString(file, "stray"), days);
  }

  private static Path age(Path file, int days) throws IOException {
    return Files.setLastModifiedTime(
        file, FileTime.from(Instant.now().minus(Duration.ofDays(days))));
  }
}
