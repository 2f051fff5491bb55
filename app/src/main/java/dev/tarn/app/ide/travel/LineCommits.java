package dev.tarn.app.ide.travel;

import static java.util.stream.Collectors.toMap;

import dev.tarn.app.ide.grid.Commits;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.travel.TracedRow;
import dev.tarn.visualizer.history.Captions;
import dev.tarn.visualizer.history.Origins;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Names rows' commits by their places on the slider. */
final class LineCommits implements Commits {
  private final String title;
  private final OpenTable table;
  private List<SnapshotInfo> line = List.of();
  private Map<Long, Integer> places = Map.of();

  LineCommits(String title, OpenTable table) {
    this.title = title;
    this.table = table;
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public String words(TracedRow row) {
    int place = place(row);
    if (place < 0) {
      return "Before the oldest snapshot that is left";
    }
    SnapshotInfo snapshot = line.get(place);
    return "#%s · %s · %s"
        .formatted(
            Counts.grouped(place + 1),
            Origins.shortTime(snapshot.committedAt(), line.getLast().committedAt(), table.zone()),
            Captions.of(snapshot));
  }

  @Override
  public boolean isLater(TracedRow row) {
    return table.viewpoint().get().filter(at -> place(row) > at.index()).isPresent();
  }

  @Override
  public void open(long snapshot) {
    table.choose(snapshot);
  }

  private int place(TracedRow row) {
    List<SnapshotInfo> now = table.viewpoint().get().map(Viewpoint::line).orElse(List.of());
    if (!now.equals(line)) {
      line = now;
      places = IntStream.range(0, now.size()).boxed().collect(toMap(i -> now.get(i).id(), i -> i));
    }
    return row.snapshot().isEmpty() ? -1 : places.getOrDefault(row.snapshot().getAsLong(), -1);
  }
}
