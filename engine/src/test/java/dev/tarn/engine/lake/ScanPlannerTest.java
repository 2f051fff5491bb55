package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.query.Script;
import dev.tarn.engine.sql.SqlBinder;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.ScanPlan;
import dev.tarn.engine.table.TableFiles;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ScanPlannerTest extends LakeFixture {
  private static final List<String> SIGNS = List.of("=", "<>", "<", "<=", ">", ">=");

  private void run(String statements) {
    new Script(statements, temporary, lake, Optional.empty(), Optional.empty(), session)
        .run((result, _) -> result.discard());
  }

  @Test
  void itReadsExactlyTheFilesThatAScanDoes() {
    run(
        """
        CREATE TABLE shop.t (id int, day date, v double, s varchar) PARTITIONED BY (day);
        INSERT INTO shop.t SELECT i, DATE '2026-03-01' + (i // 10)::int, i / 2, 'k' || i FROM range(30) t(i);
        INSERT INTO shop.t VALUES (30, NULL, 'nan', NULL), (31, '2026-03-04', NULL, 'k31');
        DELETE FROM shop.t WHERE id IN (3, 25);
        DELETE FROM shop.t WHERE day = '2026-03-02';
        ALTER TABLE shop.t REPLACE PARTITION FIELD day WITH bucket(3, id);
        INSERT INTO shop.t SELECT i, DATE '2026-03-05', i / 2, 'k' || i FROM range(32, 50) t(i);
        DELETE FROM shop.t WHERE id = 40\
        """);
    VersionScan scan = (VersionScan) scan();
    TableFiles files = lake.inspect(lake.view(), TABLE);
    Random random = new Random(4);
    Set<ScanPlan.Cause> seen = new HashSet<>();
    for (int round = 0; round < 80; round++) {
      String condition = condition(random, 2);
      RowFilter filter = SqlBinder.filter(condition, "t", scan.columns(), session);
      ScanPlan plan = files.planner(filter).plan(scan.snapshot().orElseThrow());
      Set<String> scanned = new HashSet<>();
      for (PlannedFile file : scan.scanner().plan(scan.state(), filter)) {
        scanned.add(file.data().location());
        file.positionDeletes().forEach(delete -> scanned.add(delete.location()));
      }
      assertThat(plan.read())
          .as(condition)
          .extracting(FileEntry::path)
          .containsExactlyInAnyOrderElementsOf(scanned);
      String query = scan.sql(filter);
      assertThat(plan.files().filter(it -> it.file().isData()))
          .as(condition)
          .allMatch(
              it -> query.contains(FileEntry.nameOf(it.file().path())) == it.skip().isEmpty());
      plan.files().forEach(it -> it.skip().ifPresent(skip -> seen.add(skip.cause())));
    }
    assertThat(seen).containsExactlyInAnyOrder(ScanPlan.Cause.values());
  }

  private static String condition(Random random, int depth) {
    String sign = SIGNS.get(random.nextInt(SIGNS.size()));
    return switch (random.nextInt(depth == 0 ? 5 : 9)) {
      case 0 -> "id " + sign + " " + random.nextInt(55);
      case 1 -> "day " + sign + " '2026-03-0" + random.nextInt(1, 7) + "'";
      case 2 -> "v " + sign + " " + random.nextInt(30);
      case 3 -> "s LIKE 'k" + random.nextInt(6) + "%'";
      case 4 -> random.nextBoolean() ? "day IS NULL" : "v IS NOT NULL";
      case 5 -> "NOT (" + condition(random, depth - 1) + ")";
      case 6 -> "(" + condition(random, depth - 1) + " OR " + condition(random, depth - 1) + ")";
      default -> condition(random, depth - 1) + " AND " + condition(random, depth - 1);
    };
  }
}
