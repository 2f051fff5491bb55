package dev.tarn.visualizer.planning;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.ColumnStatistics.Bound;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.ScanPlanner;
import dev.tarn.visualizer.scene.Rect;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** Where on two axes a filter's rows may lie, as rectangles in the axes' own units. */
record FilterRegion(ScanPlanner planner, Axis across, Axis up) {
  private static final double FROM = -BoundsPlot.OVERHANG;
  private static final double TO = 1 + BoundsPlot.OVERHANG;
  private static final Rect EVERYWHERE = new Rect(FROM, FROM, TO - FROM, TO - FROM);
  private static final int MOST = 64;

  /** Empty also if the filter says nothing of these columns. */
  List<Rect> areas() {
    List<Rect> areas = of(planner.filter());
    return areas.contains(EVERYWHERE) ? List.of() : areas;
  }

  private List<Rect> of(RowFilter filter) {
    return switch (filter) {
      case RowFilter.All(List<RowFilter> parts) ->
          parts.stream().map(this::of).reduce(List.of(EVERYWHERE), FilterRegion::common);
      case RowFilter.Either(List<RowFilter> parts) ->
          few(parts.stream().flatMap(part -> of(part).stream()).toList());
      case RowFilter.IsNull test ->
          test.expected() && (isOn(across, test.column()) || isOn(up, test.column()))
              ? List.of()
              : List.of(EVERYWHERE);
      case RowFilter.Compare test -> {
        Stretch x = stretch(across, test);
        Stretch y = stretch(up, test);
        yield List.of(new Rect(x.from, y.from, x.to - x.from, y.to - y.from));
      }
    };
  }

  private record Stretch(double from, double to) {}

  private Stretch stretch(Axis axis, RowFilter.Compare test) {
    OptionalDouble position =
        isOn(axis, test.column()) ? planner.position(test) : OptionalDouble.empty();
    if (position.isEmpty()) {
      return new Stretch(FROM, TO);
    }
    double at = axis.place(new Bound(test.value(), position.getAsDouble()));
    return switch (test.operator()) {
      case EQUAL -> new Stretch(at, at);
      case NOT_EQUAL -> new Stretch(FROM, TO);
      case LESS, LESS_OR_EQUAL -> new Stretch(FROM, at);
      case GREATER, GREATER_OR_EQUAL -> new Stretch(at, TO);
      case STARTS_WITH ->
          new Stretch(
              at,
              axis.place(new Bound(test.value() + Character.MAX_VALUE, position.getAsDouble())));
    };
  }

  private static boolean isOn(Axis axis, String column) {
    return Sql.fold(axis.column()).equals(Sql.fold(column));
  }

  private static List<Rect> common(List<Rect> some, List<Rect> others) {
    List<Rect> common = new ArrayList<>();
    for (Rect one : some) {
      for (Rect other : others) {
        if (one.equals(EVERYWHERE) || other.equals(EVERYWHERE)) {
          common.add(one.equals(EVERYWHERE) ? other : one);
        } else if (one.grown(1e-9).touches(other)) {
          double x = Math.max(one.x(), other.x());
          double y = Math.max(one.y(), other.y());
          common.add(
              new Rect(
                  x,
                  y,
                  Math.min(one.right(), other.right()) - x,
                  Math.min(one.bottom(), other.bottom()) - y));
        }
      }
    }
    return few(common);
  }

  /** Too many become the one that surrounds them. */
  private static List<Rect> few(List<Rect> all) {
    List<Rect> areas = all.stream().distinct().toList();
    if (areas.contains(EVERYWHERE)) {
      return List.of(EVERYWHERE);
    }
    return areas.size() <= MOST
        ? areas
        : List.of(areas.stream().reduce(BoundsPlot::hull).orElseThrow());
  }
}
