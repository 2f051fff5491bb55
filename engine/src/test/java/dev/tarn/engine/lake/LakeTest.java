package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableChange;
import org.junit.jupiter.api.Test;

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
}
