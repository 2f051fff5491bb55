package dev.tarn.visualizer.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.scene.Form;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Viewport;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrowthChartTest {
  private static final Viewport STRIP = Viewport.of(600, 42);

  @Test
  void aRealTablesCountsFollowThePlayhead(@TempDir Path folder) {
    List<SnapshotInfo> line;
    try (Workspace workspace = Workspace.open(Project.create(folder), NodeTypes.installed())) {
      workspace.sql(
          """
          CREATE TABLE a.t AS SELECT range AS id FROM range(1000);
          INSERT INTO a.t FROM range(1000, 4000);
          DELETE FROM a.t WHERE id >= 2000\
          """,
          (result, _) -> result.discard(),
          new Cancellation());
      line = workspace.lake().view().describe(TableName.parse("a.t")).orElseThrow().snapshots();
    }
    GrowthChart chart = new GrowthChart(line, 0, ZoneOffset.UTC);

    Frame middle = chart.frame(Playhead.at(1), STRIP);
    assertThat(middle.caption()).startsWith("Appended 3,000 rows, leaving 4,000 rows in 2 files (");
    assertThat(points(middle))
        .containsExactly(new Point(0, 11.25), new Point(300, 3), new Point(600, 8.5));
    assertThat(middle.shape("between").orElseThrow().bounds().width()).isEqualTo(300);
    assertThat(middle.touchedAt(new Point(590, 20)).orElseThrow().touch().target())
        .isEqualTo(new GrowthChart.Stop(line.getLast().id()));
    assertThat(chart.frame(Playhead.at(2), Viewport.of(600, 300)).words())
        .contains("about 2,000 rows", "peak 4,000 rows", "3 files", "3 snapshots");
  }

  @Test
  void oneSpikeAmongTenThousandSnapshotsStaysInSight() {
    List<SnapshotInfo> line =
        LongStream.range(0, 10_000)
            .mapToObj(
                id ->
                    new SnapshotInfo(
                        id,
                        OptionalLong.of(id - 1),
                        Instant.EPOCH,
                        "append",
                        Map.of("total-records", id == 7777 ? "9" : "1")))
            .toList();
    GrowthChart chart = new GrowthChart(line, -1, ZoneOffset.UTC);

    Frame frame = chart.frame(Playhead.at(0), STRIP);
    assertThat(frame.shapes()).hasSizeLessThan(120);
    assertThat(points(frame)).hasSizeLessThan(700).anyMatch(point -> point.y() == 3);
    assertThat(frame.words()).contains("bytes not recorded");
    assertThat(chart.frame(Playhead.at(0), Viewport.of(600, 300)).note()).contains("expired");
  }

  @Test
  void anEmptyTableSaysSo() {
    GrowthChart chart = new GrowthChart(List.of(), -1, ZoneOffset.UTC);
    assertThat(chart.frame(Playhead.at(0), STRIP).caption())
        .isEqualTo("This table has no snapshot yet.");
  }

  private static List<Point> points(Frame frame) {
    return ((Form.Path) frame.shape("ROWS:line").orElseThrow().form()).points();
  }
}
