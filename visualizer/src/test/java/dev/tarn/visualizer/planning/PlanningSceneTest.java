package dev.tarn.visualizer.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.query.TableCondition;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.LakeScenes;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PlanningSceneTest extends LakeScenes {
  @BeforeAll
  static void writeTables() {
    sql(
        """
        CREATE TABLE a.t (id int, day date, name varchar) PARTITIONED BY (day);
        INSERT INTO a.t VALUES (1, '2026-03-01', 'customer-a'), (2, '2026-03-01', 'customer-b');
        INSERT INTO a.t VALUES (3, '2026-03-01', 'customer-c'), (4, '2026-03-02', 'customer-d'),
          (6, '2026-03-02', 'customer-e'), (9, '2026-03-03', 'customer-f');
        CREATE TABLE a.z AS SELECT hash(i) % 97 AS noise, i % 128 AS x, i // 128 AS y FROM range(16384) t(i);
        CALL rewrite_data_files(table => 'a.z', sort_order => 'zorder(x, y)',
          options => map('rewrite-all', 'true', 'target-file-size-bytes', '4000'))\
        """);
  }

  private static RowFilter filter(String table, String condition) {
    return workspace.filter(
        new TableCondition(TableName.parse(table), condition), new Cancellation());
  }

  private static PlanningScene scene(String table, String condition, String... axes) {
    return new PlanningScene(files(table), line(table), filter(table, condition), List.of(axes));
  }

  private static List<Shape> boxes(Frame frame, String prefix) {
    return frame.shapes().stream()
        .filter(it -> it.id().startsWith(prefix) && it.touch().target() != null)
        .toList();
  }

  @Test
  void manifestsThenPartitionsThenBoundsRuleFilesOutAndSayWhy() {
    List<Frame> beats = beats(scene("a.t", "day > '2026-03-01' AND id > 7 AND id % 2 = 1"), 1);
    assertThat(beats)
        .extracting(
            frame ->
                boxes(frame, "file:").stream()
                    .filter(it -> it.look().tone() == Tone.SELECTED)
                    .count())
        .containsExactly(3L, 2L, 1L);
    assertThat(captions(beats))
        .containsExactly(
            "Partition ranges rule out 1 of 2 manifests, with 1 file (N).",
            "In the manifests that are opened, partition values rule out 1 file (N).",
            "Column bounds rule out 1 file (N). In all, the scan reads 1 of 4 files and saves N.");
    assertThat(beats.getLast().words())
        .contains(
            "day > '2026-03-01' AND id > 7",
            "Not opened: day is 2026-03-01, which rules out day > '2026-03-01'",
            "day=2026-03-01, which rules out day > '2026-03-01'",
            "id is 4 to 6, which rules out id > 7");
  }

  @Test
  void aZOrderChoosesItsOwnAxesAndTheRegionTouchesTheFilesThatAreRead() {
    assertThat(last(scene("a.z", "")).words()).noneMatch(words -> words.contains("noise"));
    assertThat(last(scene("a.z", "y < 9", "noise")).words()).contains("noise →", "↑ y");
    assertRegionTouchesWhatIsRead(last(scene("a.z", "x BETWEEN 10 AND 20 AND y < 20")));
  }

  @Test
  void textWithALongCommonStartIsSpreadOut() {
    assertRegionTouchesWhatIsRead(last(scene("a.t", "name >= 'customer-dd'", "name", "id")));
  }

  private static void assertRegionTouchesWhatIsRead(Frame frame) {
    Rect region = frame.shape("region:0").orElseThrow().bounds();
    assertThat(boxes(frame, "bounds:"))
        .allMatch(box -> box.bounds().touches(region) == (box.look().tone() == Tone.SELECTED))
        .extracting(box -> box.look().tone())
        .contains(Tone.SELECTED, Tone.LATE);
  }

  @Test
  void everythingFitsAtAnySize() {
    for (String table : List.of("a.t", "a.z")) {
      PlanningScene scene =
          scene(table, table.equals("a.t") ? "id IN (1, 9) OR name IS NULL" : "x > 1000");
      for (int width = 400; width < 2000; width += 300) {
        Viewport viewport = Viewport.of(width, width / 2.5);
        assertFits(scene.frame(Playhead.at(1), viewport), viewport);
      }
    }
  }

  @Test
  void aMistakeInTheFilterIsLocated() {
    String text = "id > 1 AND nmae = 'x'";
    assertThatThrownBy(() -> filter("a.t", text))
        .isInstanceOfSatisfying(
            SqlMistake.class, it -> assertThat(it.span().orElseThrow().of(text)).isEqualTo("nmae"));
    for (String wrong :
        List.of("id >", "true; DROP TABLE a.t", "true UNION SELECT 2", "true ORDER BY 1")) {
      assertThatThrownBy(() -> filter("a.t", wrong)).as(wrong).isInstanceOf(SqlMistake.class);
    }
    assertThat(last(scene("a.t", "id IN (SELECT x FROM a.z) -- any")).caption())
        .startsWith("With nothing to rule files out by");
  }

  @Test
  void whatIsEmptyExpiredOrMissingIsSaid() throws IOException {
    sql("CREATE TABLE a.bad (id int)");
    assertThat(last(scene("a.bad", "id = 1")).words().getFirst())
        .startsWith("There is nothing to plan yet.");
    sql("INSERT INTO a.bad VALUES (1); INSERT INTO a.bad VALUES (2)");
    PlanningScene stale = scene("a.bad", "id = 1");
    last(stale);
    sql("CALL expire_snapshots(table => 'a.bad', older_than => TIMESTAMP '2999-01-01')");
    assertThat(stale.frame(Playhead.at(0), ROOM).note())
        .contains("manifest list of this snapshot is missing");
    assertThat(last(scene("a.bad", "id = 1")).caption()).contains("reads 1 of 2 files");
    String lost = loseAFile("a.bad");
    assertThat(last(scene("a.bad", "id = 1")).note()).contains(lost + " is missing");
  }
}
