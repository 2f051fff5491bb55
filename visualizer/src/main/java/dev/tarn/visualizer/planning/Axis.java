package dev.tarn.visualizer.planning;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.ColumnStatistics;
import dev.tarn.engine.table.ColumnStatistics.Bound;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.TableFiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The bounds of some files along one column, from 0 at the least to 1 at the greatest. Numbers and
 * times keep their distances. Text is spaced evenly, since it has none.
 */
final class Axis {
  private static final int MOST_RANKS = 1_000;

  private final String column;
  private final List<Optional<Span>> spans;
  private final Optional<Span> extent;
  private final List<String> ranks;

  /** Halved, so that the distance between any two doubles is a double. */
  private final double halfLeast;

  private final double halfWidth;

  /** From one bound to another. */
  record Span(Bound lower, Bound upper) {
    String words() {
      return Reasons.span(Optional.of(lower.text()), Optional.of(upper.text()));
    }
  }

  private Axis(String column, List<Optional<Span>> spans, boolean isText) {
    this.column = column;
    this.spans = spans;
    Comparator<Bound> order =
        isText ? Comparator.comparing(Bound::text) : Comparator.comparingDouble(Bound::position);
    List<Bound> bounds = new ArrayList<>();
    for (Optional<Span> span : spans) {
      if (span.isPresent()) {
        bounds.add(span.get().lower);
        bounds.add(span.get().upper);
      }
    }
    bounds.removeIf(bound -> !Double.isFinite(bound.position()));
    extent =
        bounds.isEmpty()
            ? Optional.empty()
            : Optional.of(new Span(Collections.min(bounds, order), Collections.max(bounds, order)));
    halfLeast = extent.map(it -> it.lower.position()).orElse(0.0) / 2;
    halfWidth = extent.map(it -> it.upper.position()).orElse(0.0) / 2 - halfLeast;
    Set<String> sample = new TreeSet<>();
    for (int i = 0; isText && i < bounds.size(); i += (bounds.size() / MOST_RANKS) | 1) {
      sample.add(bounds.get(i).text());
    }
    ranks = List.copyOf(sample);
  }

  /** For the live files of some manifests, in their order. */
  static Axis of(Column column, List<Manifest> manifests, TableFiles files) {
    List<Optional<Span>> spans = new ArrayList<>();
    for (Manifest manifest : manifests) {
      for (Optional<ColumnStatistics> file : Reasons.statistics(files, manifest, column.name())) {
        boolean isBounded =
            file.isPresent() && file.get().lower().isPresent() && file.get().upper().isPresent();
        spans.add(
            isBounded
                ? Optional.of(new Span(file.get().lower().get(), file.get().upper().get()))
                : Optional.empty());
      }
    }
    return new Axis(column.name(), spans, column.type() == DataType.Simple.VARCHAR);
  }

  /** A lane for each of that many files, for want of a second column. */
  static Axis ofAge(int files) {
    return new Axis(
        "files by age",
        IntStream.range(0, files)
            .mapToObj(
                i ->
                    Optional.of(
                        new Span(new Bound("oldest", i + 0.1), new Bound("newest", i + 0.9))))
            .toList(),
        false);
  }

  String column() {
    return column;
  }

  Optional<Span> span(int file) {
    return spans.get(file);
  }

  /** Empty if no file has bounds. */
  Optional<Span> extent() {
    return extent;
  }

  /** A value beyond the files' bounds lies a little outside 0 to 1. */
  double place(Bound value) {
    double place;
    if (ranks.isEmpty()) {
      double offset = value.position() / 2 - halfLeast;
      place = halfWidth > 0 ? offset / halfWidth : 0.5 + Math.signum(offset);
    } else {
      int found = Collections.binarySearch(ranks, value.text());
      double rank = found < 0 ? -found - 1.5 : found;
      place = ranks.size() == 1 ? 0.5 + 2 * rank : rank / (ranks.size() - 1);
    }
    return Math.clamp(
        Double.isNaN(place) ? 2 : place, -BoundsPlot.OVERHANG / 2, 1 + BoundsPlot.OVERHANG / 2);
  }

  /**
   * The share of the axis that a file covers on average: the less, the better it tells them apart.
   */
  double blur() {
    if (extent.filter(it -> !it.lower.equals(it.upper)).isEmpty()) {
      return extent.isEmpty() ? 3 : 2;
    }
    double mean =
        spans.stream()
            .mapToDouble(span -> span.map(it -> place(it.upper) - place(it.lower)).orElse(1.0))
            .average()
            .orElse(1);
    // A column with one value in each file would draw the files as lines.
    return mean == 0 ? 0.8 : mean;
  }
}
