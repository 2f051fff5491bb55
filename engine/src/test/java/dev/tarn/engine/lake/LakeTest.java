package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LakeTest extends LakeFixture {
  @Test
  void appendsOverwritesAndReadsEarlierSnapshots() {
    TableChange first = append("SELECT 1 AS id, 'a' AS v");
    TableChange second = append("SELECT 'b' AS V, 2 AS id, 1.5::DOUBLE AS extra", "bucket(4, id)");
    assertThat(rows()).containsExactly("1|a|null", "2|b|1.5");
    assertThat(icebergRows()).containsExactlyInAnyOrder("1|a|null", "2|b|1.5");

    overwrite("SELECT 3 AS id, 7 AS v");
    assertThat(rows()).containsExactly("3|7");
    assertThat(icebergRows()).containsExactly("3|7");
    assertThat(rows(scan(first))).containsExactly("1|a");
    assertThat(rows(scan(second))).containsExactly("1|a|null", "2|b|1.5");
    assertThat(scan(second).rowCount()).hasValue(2);
    assertThat(info().ancestry())
        .extracting(SnapshotInfo::operation)
        .containsExactly("overwrite", "append", "append");
    assertThat(info().formatVersion()).isEqualTo(2);
    assertThat(info().partitioning()).containsExactly("bucket(4, id)");
    assertThat(
            rows(
                "SELECT operation, summary['added-records'] FROM ("
                    + lake.view().metadata(TABLE, "snapshots").sql(RowFilter.ANY)
                    + ")"))
        .containsExactly("append|1", "append|1", "overwrite|1");
  }

  @Test
  void readingWritesNothing() throws IOException {
    assertThat(lake.tables()).isEmpty();
    assertThat(lake.view().describe(TABLE)).isEmpty();
    lake.view().check(appending(TABLE), session.describe("SELECT 1 AS id"));
    try (LakeTransaction empty = begin()) {
      assertThat(empty.commit()).isEmpty();
    }
    assertThat(folder).doesNotExist();

    append("SELECT 1 AS id");
    var before = contents(folder);
    var changed = Files.getLastModifiedTime(folder);
    lake = Lake.open(folder);
    assertThat(lake.tables()).containsExactly(TABLE);
    assertThat(rows()).containsExactly("1");
    assertThat(contents(folder)).isEqualTo(before);
    assertThat(Files.getLastModifiedTime(folder)).as("not even a journal").isEqualTo(changed);
  }

  @Test
  void sharesTheCatalogWithIceberg() throws IOException {
    Files.createDirectories(folder);
    Schema schema = new Schema(NestedField.required(1, "id", Types.LongType.get()));
    iceberg(reader -> reader.catalog().createTable(TableIdentifier.parse("Shop.T"), schema));
    assertThat(lake.tables()).containsExactly(TABLE);
    assertThat(scan().snapshot()).isEmpty();
    append("SELECT 1 AS id");
    commit(appending(TableName.parse("other.u")), "SELECT 2 AS id");
    assertThat(this.<List<String>>iceberg(reader -> reader.rows("Shop.T"))).containsExactly("1");
    assertThat(this.<List<Namespace>>iceberg(reader -> reader.catalog().listNamespaces()))
        .containsExactlyInAnyOrder(Namespace.of("Shop"), Namespace.of("other"));
    assertThatThrownBy(() -> append("SELECT NULL::BIGINT AS id"))
        .hasMessageContaining("id of shop.t is required");
    assertThatThrownBy(() -> append("SELECT 1 AS other"))
        .hasMessageContaining("id of shop.t is required");
  }

  @Test
  void findsVersionsByIdRefAndTime() {
    TableChange first = append("SELECT 1 AS id");
    alter(
        table ->
            table
                .manageSnapshots()
                .createTag("v1", first.snapshot())
                .createBranch("work")
                .commit());
    append("SELECT 2 AS id, 'x' AS v");
    List<SnapshotInfo> snapshots = info().snapshots();
    LakeView view = lake.view();
    Instant born = snapshots.getFirst().committedAt();

    assertThat(rows(view.scan(TABLE, new TableVersion.Named("v1")))).containsExactly("1");
    assertThat(rows(view.scan(TABLE, new TableVersion.Named("work")))).containsExactly("1|null");
    assertThat(rows(view.scan(TABLE, new TableVersion.Named("main")))).hasSize(2);
    assertThat(rows(view.scan(TABLE, new TableVersion.At(born)))).containsExactly("1");
    assertThat(rows(view.scan(TABLE, new TableVersion.At(Instant.MAX)))).hasSize(2);
    assertThat(info().refs()).extracting(TableInfo.Ref::name).containsExactly("main", "v1", "work");
    assertThatThrownBy(() -> view.scan(TABLE, new TableVersion.At(born.minusMillis(1))))
        .hasMessageContaining("Its oldest is from " + born);
    assertThatThrownBy(() -> view.scan(TABLE, new TableVersion.Named("wrok")))
        .hasMessageContaining("Did you mean work?");
    assertThatThrownBy(() -> view.scan(TABLE, new TableVersion.Named("12")))
        .hasMessageContaining("no snapshot 12");
    assertThatThrownBy(() -> view.scan(TableName.parse("shpo.t"), TableVersion.CURRENT))
        .hasMessageContaining("Did you mean shop.t?");
  }

  @Test
  void servesIcebergsMetadataTables() {
    append(
        "SELECT 1 AS id, 'it''s' AS v, now() AS ts, {'a': 1.5} AS s, uuid() AS u, 'x'::BLOB AS b",
        "v",
        "day(ts)",
        "u",
        "b");
    append("SELECT 2 AS id");
    for (String kind :
        List.of(
            "snapshots",
            "history",
            "metadata_log_entries",
            "files",
            "data_files",
            "manifests",
            "partitions",
            "entries",
            "all_data_files")) {
      assertThat(rows(lake.view().metadata(TABLE, kind))).as(kind).hasSize(2);
    }
    assertThat(rows(lake.view().metadata(TABLE, "REFS"))).hasSize(1);
    assertThat(rows(lake.view().metadata(TABLE, "all_manifests"))).hasSize(3);
    assertThat(rows(lake.view().metadata(TABLE, "delete_files"))).isEmpty();
    assertThat(Column.names(lake.view().metadata(TABLE, "snapshots").columns()))
        .containsExactly(
            "committed_at", "snapshot_id", "parent_id", "operation", "manifest_list", "summary");
    String files = lake.view().metadata(TABLE, "files").sql(RowFilter.ANY);
    assertThat(rows("SELECT f.partition.v, readable_metrics.id.upper_bound FROM (" + files + ") f"))
        .containsExactlyInAnyOrder("it's|1", "null|2");
    assertThatThrownBy(() -> lake.view().metadata(TABLE, "snapshot"))
        .hasMessageContaining("Did you mean snapshots?");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void emptyInputCreatesAndEmpties(boolean partitioned) {
    String[] partitionBy = partitioned ? new String[] {"id"} : new String[0];
    append("SELECT 1 AS id, 2 AS v WHERE false", partitionBy);
    assertThat(columns()).isEqualTo("id integer, v integer");
    assertThat(dataFiles()).isEmpty();
    append("SELECT 1 AS id, 2 AS v");
    overwrite("SELECT 1 AS id, 2 AS v WHERE false");
    assertThat(rows()).isEmpty();
    assertThat(icebergRows()).isEmpty();
    assertThat(scan().rowCount()).hasValue(0);
  }

  @Test
  void keepsRowsInOrderAcrossFilesAndCommits() {
    commit(
        withProperties(
            Map.of(
                "write.target-file-size-bytes",
                "100000",
                "commit.manifest.min-count-to-merge",
                "3")),
        "SELECT i FROM range(500000) t(i) ORDER BY i DESC");
    assertThat(dataFiles().size()).isGreaterThan(2);
    for (int i = 1; i <= 5; i++) {
      append("SELECT -" + i + " AS i");
    }
    List<Long> values = session.list(scan().sql(RowFilter.ANY), row -> row.getLong(1));
    assertThat(values).isEqualTo(IntStream.range(0, 500_005).mapToObj(i -> 499_999L - i).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "bucket(8, i)"})
  void loadsMoreThanTheMemoryLimit(String partitionBy) {
    session.execute("SET memory_limit = '160MB'; SET threads = 2");
    append(
        "SELECT i, repeat('x', 190) || i AS text FROM range(1500000) t(i)",
        partitionBy.isEmpty() ? new String[0] : new String[] {partitionBy});
    assertThat(rows("SELECT count(*), sum(i) FROM (" + scan().sql(RowFilter.ANY) + ")"))
        .containsExactly("1500000|1124999250000");
  }

  @ParameterizedTest
  @CsvSource({
    "zstd,ZSTD",
    "GZIP,GZIP",
    "snappy,SNAPPY",
    "uncompressed,UNCOMPRESSED",
    "lz4,LZ4_RAW"
  })
  void honoursTheCodec(String codec, String stored) {
    commit(
        withProperties(
            Map.of(
                "write.parquet.compression-codec", codec, "write.parquet.compression-level", "5")),
        "SELECT 1 AS id");
    assertThat(
            rows(
                "SELECT compression FROM parquet_metadata("
                    + Sql.text(dataFiles().getFirst().location())
                    + ")"))
        .containsExactly(stored);
    assertThat(icebergRows()).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource({
    "write.parquet.compression-codec,zsdt",
    "write.parquet.compression-level,high",
    "write.target-file-size-bytes,0",
    "format-version,1",
    "write.data.path,elsewhere",
    "write.format.default,orc",
    "commit.retry.num-retries,x",
    "uuid,1"
  })
  void namesAWrongProperty(String key, String value) {
    List<Column> input = session.describe("SELECT 1 AS id");
    assertThatThrownBy(() -> lake.view().check(withProperties(Map.of(key, value)), input))
        .isInstanceOf(TarnException.class)
        .hasMessageContaining(key);
  }

  @Test
  void upgradesToFormatThree() {
    append("SELECT 1 AS id");
    commit(
        withProperties(Map.of("format-version", "3")),
        "SELECT 2 AS id, TIMESTAMP_NS '2020-01-01 00:00:00.123456789' AS ns");
    assertThat(info().formatVersion()).isEqualTo(3);
    assertThat(icebergRows())
        .containsExactlyInAnyOrder("1|null", "2|2020-01-01T00:00:00.123456789");
    alter(
        table ->
            table.updateSchema().addColumn("n", Types.IntegerType.get(), Literal.of(7)).commit());
    append("SELECT 3 AS id");
    assertThat(rows()).containsExactly("1|null|7", "2|2020-01-01 00:00:00.123456789|7", "3|null|7");
  }

  @Test
  void refusesASnapshotThatHasLostADeleteFile() {
    TableChange before = append("SELECT 1 AS id");
    alter(
        table ->
            table
                .newRowDelta()
                .addDeletes(
                    org.apache.iceberg.FileMetadata.deleteFileBuilder(table.spec())
                        .ofEqualityDeletes(1)
                        .withPath(table.location() + "/data/deletes.parquet")
                        .withFileSizeInBytes(1)
                        .withRecordCount(1)
                        .build())
                .commit());
    assertThat(scan().rowCount()).isEmpty();
    assertThatThrownBy(this::rows).hasMessageContaining("deletes.parquet is missing");
    assertThat(rows(scan(before))).containsExactly("1");
    overwrite("SELECT 2 AS id");
    assertThat(rows()).containsExactly("2");
  }
}
