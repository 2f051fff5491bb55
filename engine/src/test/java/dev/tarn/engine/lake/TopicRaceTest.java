package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableWrite;
import dev.tarn.engine.table.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Writers of a topic whose transactions overlap, as Iceberg's own reader then sees it. */
final class TopicRaceTest extends LakeFixture {
  private static final TableWrite PRODUCE =
      TableWrite.toTopic(TABLE, new Topic(OptionalInt.of(2), Optional.of(List.of("k"))), Map.of());

  /** Keys 1 and 3 hash to different partitions. */
  private static String some(String name) {
    return "SELECT k, '%s' AS who FROM unnest([1, 3, 1]) AS keys(k)".formatted(name);
  }

  private List<String> log() {
    assertThat(icebergRows()).hasSameSizeAs(rows());
    return rows(
        "SELECT _sequence, _partition, _offset, who FROM (%s) ORDER BY 1"
            .formatted(scan().sql(RowFilter.ANY)));
  }

  @Test
  void theLoserIsNumberedAfterTheWinnerThoughBothMadeTheTopic() throws IOException {
    try (LakeTransaction slow = begin()) {
      stage(slow, PRODUCE, some("b"));
      stage(slow, PRODUCE, "SELECT 3 AS k, 'c' AS who");
      commit(PRODUCE, "SELECT 0.5 AS more, * FROM (" + some("a") + ")");
      slow.commit();
    }
    assertThat(log())
        .containsExactly(
            "0|0|0|a", "1|1|0|a", "2|0|1|a", "3|0|2|b", "4|1|1|b", "5|0|3|b", "6|1|2|c");
    try (Stream<Path> all = Files.walk(folder)) {
      assertThat(all.filter(file -> file.toString().endsWith(".parquet"))).hasSize(3);
    }
  }

  @Test
  void aCompactionOutlastsAProducerAndAnotherCompaction() {
    commit(PRODUCE, some("a"));
    Maintenance compact = new Maintenance.CleanTopic(TABLE, true, Duration.ZERO);
    try (LakeTransaction first = begin();
        LakeTransaction second = begin();
        LakeTransaction producer = begin()) {
      first.maintain(compact, Map.of(), _ -> {});
      second.maintain(compact, Map.of(), _ -> {});
      stage(producer, PRODUCE, "SELECT 3 AS k, 'c' AS who");
      commit(PRODUCE, "SELECT 1 AS k, 'b' AS who");
      first.commit();
      assertThat(log()).containsExactly("1|1|0|a", "2|0|1|a", "3|0|2|b");
      second.commit();
      producer.commit();
    }
    assertThat(log()).containsExactly("1|1|0|a", "3|0|2|b", "4|1|1|c");
  }
}
