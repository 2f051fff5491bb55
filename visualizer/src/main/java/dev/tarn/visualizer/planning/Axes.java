package dev.tarn.visualizer.planning;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.ScanPlanner;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.metadata.Reading;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the two columns to draw bounds on: those asked for, then those of the filter, then those
 * that tell files apart best, which in a sorted or z-ordered table are the columns of its order.
 */
public final class Axes {
  private static final int MOST_COLUMNS = 32;
  private static final int SAMPLED_FILES = 2_000;
  private static final int SAMPLED_MANIFESTS = 8;

  private final TableFiles files;
  private final List<SnapshotInfo> line;
  private @Nullable List<Column> ranked;

  /** The end of the line decides, so that the axes stay the same from step to step. */
  public Axes(TableFiles files, List<SnapshotInfo> line) {
    this.files = files;
    this.line = line;
  }

  /** Those of a table's columns that have bounds. */
  public static List<Column> candidates(List<Column> columns) {
    return columns.stream()
        .filter(it -> it.type() instanceof DataType.Simple || it.type() instanceof DataType.Decimal)
        .toList();
  }

  /** At most two. Of {@code asked}, one that is empty or is no column is left to choose. */
  List<Column> choose(List<String> asked, ScanPlanner planner) {
    List<Column> candidates = candidates(planner.columns());
    List<Optional<Column>> fixed =
        asked.stream().map(name -> Column.find(candidates, name)).toList();
    Set<Column> spare = new LinkedHashSet<>();
    Reasons.named(planner.filter())
        .forEach(name -> Column.find(candidates, name).ifPresent(spare::add));
    spare.addAll(ranked(candidates));
    fixed.forEach(column -> column.ifPresent(spare::remove));
    Iterator<Column> next = spare.iterator();
    List<Column> chosen = new ArrayList<>();
    for (int axis = 0; axis < 2; axis++) {
      (axis < fixed.size() ? fixed.get(axis) : Optional.<Column>empty())
          .or(() -> next.hasNext() ? Optional.of(next.next()) : Optional.empty())
          .ifPresent(chosen::add);
    }
    return chosen;
  }

  private synchronized List<Column> ranked(List<Column> candidates) {
    if (ranked == null) {
      Reading reading = new Reading(files);
      List<Manifest> sample =
          sample(reading.manifests(line.getLast().id(), "the head").orElse(List.of()));
      Map<Column, Double> blurs = new LinkedHashMap<>();
      for (Column column : candidates.subList(0, Math.min(MOST_COLUMNS, candidates.size()))) {
        blurs.put(column, reading.attempt(() -> Axis.of(column, sample, files).blur()).orElse(1.0));
      }
      // Columns that do about equally well keep the table's order.
      ranked =
          blurs.keySet().stream()
              .sorted(Comparator.comparingLong(it -> Math.round(10 * blurs.getOrDefault(it, 1.0))))
              .toList();
    }
    return ranked;
  }

  private static List<Manifest> sample(List<Manifest> manifests) {
    List<Manifest> data =
        manifests.stream().filter(it -> !it.holdsDeletes() && it.live().files() > 0).toList();
    long files = data.stream().mapToLong(it -> it.live().files()).sum();
    int count =
        (int)
            Math.min(
                data.size(),
                Math.clamp(
                    SAMPLED_FILES * (long) data.size() / Math.max(1, files), 2, SAMPLED_MANIFESTS));
    return IntStream.range(0, count).mapToObj(i -> data.get(i * data.size() / count)).toList();
  }
}
