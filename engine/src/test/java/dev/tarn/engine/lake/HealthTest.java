package dev.tarn.engine.lake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.table.TableHealth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class HealthTest extends ScriptFixture {
  @Test
  void countsAreThoseOfTheManifests() {
    sql("CREATE TABLE shop.empty (id int)");
    append("SELECT range AS id, range % 2 AS part FROM range(38)", "part");
    sql("INSERT INTO shop.t VALUES (50, 0), (51, 0); DELETE FROM shop.t WHERE id = 1");
    String bytes = sql("SELECT sum(file_size_in_bytes) FROM shop.t.data_files").getFirst();

    assertThat(sql("CALL table_health()"))
        .containsExactly(
            "shop.empty|0|0|0|0|0.0|0|0|0|null|null|null",
            "shop.t|3|" + bytes + "|2|1|0.025|3|0|3|null|null|null");
  }

  @Test
  void smallFilesAskForACompaction() {
    sql("CREATE TABLE shop.t (id int);" + "INSERT INTO shop.t VALUES (1);".repeat(5));
    assertThat(follow())
        .containsExactly(
            "Compact: 5 of its 5 data files are small, and every query opens them one by one.");
  }

  @Test
  void soDoManyDeletedRows() {
    sql("CREATE TABLE shop.t AS FROM range(100) t(id); DELETE FROM shop.t WHERE id % 5 < 2");
    assertThat(follow())
        .containsExactly(
            "Compact: Every query applies 1 delete file, to skip about 40% of its rows.");
  }

  @Test
  void manyDeleteFilesForFewRowsAreGathered() {
    append("FROM range(1000) t(id)");
    IntStream.range(0, 6).forEach(id -> sql("DELETE FROM shop.t WHERE id = " + id));
    assertThat(follow())
        .containsExactly(
            "Rewrite delete files: Every query reads 6 position delete files where 1 would do.");
  }

  @Test
  void theGreaterGainComesFirst() {
    sql(
        "CREATE TABLE shop.t (id int) PARTITIONED BY (id) TBLPROPERTIES"
            + " ('history.expire.max-snapshot-age-ms' = '0')");
    sql(
        IntStream.range(0, 41)
            .mapToObj(id -> "INSERT INTO shop.t VALUES (" + id + ");")
            .collect(joining("", "BEGIN;", "COMMIT")));
    assertThat(follow())
        .map(advice -> advice.split(":", -1)[0])
        .containsExactly("Rewrite manifests", "Expire snapshots");
  }

  /** Does as advised until there is no more advice, which must always have something to do. */
  private List<String> follow() {
    List<String> followed = new ArrayList<>();
    for (Optional<TableHealth.Advice> advice = lake.view().health(TABLE).advice();
        advice.isPresent();
        advice = lake.view().health(TABLE).advice()) {
      assertThat(lake.view().plan(advice.get().request(), session).isEmpty()).isFalse();
      followed.add(advice.get().title() + ": " + advice.get().reason());
      sql(advice.get().sql());
    }
    return followed;
  }
}
