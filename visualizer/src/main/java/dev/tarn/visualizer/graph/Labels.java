package dev.tarn.visualizer.graph;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.table.TableInfo;
import dev.tarn.visualizer.history.Past;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Draws the labels of branches and tags: where they are, where they were, where they would go. */
final class Labels {
  private static final double HEIGHT = 18;
  private static final double PADDING = 16;
  private static final double GAP = 4;
  private static final double SHARE = 0.5;
  private static final double LEAST_WIDTH = 56;
  private static final double ROOM_FOR_COUNT = 32;

  /** In the order in which labels get room, from the right. */
  private enum State {
    ARRIVING("ref:"),
    GOING("ref:"),
    LEFT_BEHIND("was:"),
    REAL("ref:"),
    EARLIER("then:");

    private final String prefix;

    State(String prefix) {
      this.prefix = prefix;
    }
  }

  private record Label(TableInfo.Ref ref, State state) {
    String id() {
      return state.prefix + ref.name();
    }

    String text() {
      return state == State.EARLIER ? ref.name() + " then" : ref.name();
    }
  }

  private final Layout layout;
  private final Grid grid;
  private final List<Shape> shapes = new ArrayList<>();
  private final Map<Integer, Double> lefts = new HashMap<>();

  Labels(Layout layout, Grid grid) {
    this.layout = layout;
    this.grid = grid;
    List<Ghost.Move> moves = layout.sight().ghost().map(Ghost::moves).orElse(List.of());
    Map<String, Ghost.Move> moving =
        moves.stream().collect(Collectors.toMap(move -> move.ref().name(), move -> move));
    Map<Integer, List<Label>> byRow = new HashMap<>();
    for (TableInfo.Ref ref : layout.history().refs()) {
      Ghost.Move move = moving.get(ref.name());
      State state =
          move == null ? State.REAL : move.to().isEmpty() ? State.GOING : State.LEFT_BEHIND;
      put(byRow, layout.history().row(ref.snapshot()).orElseThrow(), new Label(ref, state));
    }
    for (Ghost.Move move : moves) {
      move.to().ifPresent(row -> put(byRow, row, new Label(move.ref(), State.ARRIVING)));
      if (move.from().isPresent() && move.to().isPresent()) {
        addArrow(move.ref(), move.from().getAsInt(), move.to().getAsInt());
      }
    }
    if (layout.present() > 0) {
      Past.heads(layout.history(), layout.present())
          .forEach((ref, row) -> put(byRow, row, new Label(ref, State.EARLIER)));
    }
    byRow.keySet().stream()
        .sorted()
        .forEach(row -> addRow(row, byRow.getOrDefault(row, List.of())));
  }

  List<Shape> shapes() {
    return shapes;
  }

  /** Where a row's labels begin, and so its caption must end. */
  double left(int row) {
    return lefts.getOrDefault(row, grid.wordsRight());
  }

  private void put(Map<Integer, List<Label>> byRow, int row, Label label) {
    int place = layout.place(row);
    if (grid.shows(place) && layout.rows().get(place) instanceof Row.Single) {
      byRow.computeIfAbsent(row, _ -> new ArrayList<>()).add(label);
    }
  }

  private void addRow(int row, List<Label> unsorted) {
    List<Label> labels =
        unsorted.stream()
            .sorted(
                Comparator.comparing(Label::state)
                    .thenComparing(label -> !label.ref().name().equals(layout.sight().branch())))
            .toList();
    double top = grid.y(layout.place(row)) + Grid.UPPER - HEIGHT / 2;
    double right = grid.wordsRight();
    double limit = right - (right - grid.wordsLeft()) * SHARE;
    int shown = 0;
    for (Label label : labels) {
      double wanted =
          Math.ceil(Font.SMALL.width(label.text())) + PADDING + (label.ref().isBranch() ? 0 : GAP);
      double room = right - limit - (shown < labels.size() - 1 ? ROOM_FOR_COUNT : 0);
      if (shown > 0 && room < Math.min(wanted, LEAST_WIDTH)) {
        break;
      }
      double width = Math.floor(Math.min(wanted, Math.max(room, LEAST_WIDTH)));
      add(label, row, new Rect(right - width, top, width, HEIGHT));
      right -= width + GAP;
      shown++;
    }
    if (shown < labels.size()) {
      List<Label> rest = labels.subList(shown, labels.size());
      Shape count =
          Shape.pill(
              "more:" + layout.commit(row).id(), new Point(0, top + HEIGHT / 2), "+" + rest.size());
      right -= count.bounds().width();
      shapes.add(
          count
              .moved(right, 0)
              .opacity(layout.wordsOpacity(row))
              .tooltip(rest.stream().limit(20).map(Label::text).collect(joining("\n")))
              .target(new Pick.OfCommit(layout.commit(row))));
    }
    lefts.put(row, right - GAP);
  }

  private void add(Label label, int row, Rect bounds) {
    TableInfo.Ref ref = label.ref();
    Tone tone = label.state() == State.GOING ? Tone.REMOVED : layout.tone(ref, row);
    Shape shape =
        ref.isBranch()
            ? Shape.box(label.id(), bounds).radius(HEIGHT / 2).label(label.text())
            : tag(label.id(), bounds);
    boolean isCheckedOut = ref.name().equals(layout.sight().branch());
    shape =
        switch (label.state()) {
          case REAL ->
              shape
                  .fill(isCheckedOut && layout.wordsOpacity(row) == 1 ? Fill.SOLID : Fill.TINT)
                  .opacity(layout.wordsOpacity(row))
                  .tooltip(
                      (ref.isBranch() ? "Branch " : "Tag ")
                          + ref.name()
                          + (isCheckedOut ? ", checked out" : ""))
                  .target(new Pick.OfRef(ref));
          case ARRIVING, GOING -> shape.dashed().stroke(1.5);
          case LEFT_BEHIND -> shape.fill(Fill.HOLLOW).opacity(0.45);
          case EARLIER ->
              shape
                  .fill(Fill.HOLLOW)
                  .from("ref:" + ref.name())
                  .tooltip("Where " + ref.name() + " stood when the chosen commit was made");
        };
    shapes.add(shape.tone(tone));
    Point middle = bounds.centre();
    if (!ref.isBranch()) {
      String name = Font.SMALL.elide(label.text(), bounds.width() - PADDING);
      shapes.add(
          Shape.text("name-of-" + label.id(), bounds.x() + 12, middle.y(), name, Font.SMALL)
              .tone(tone == Tone.MUTED ? Tone.TEXT : tone)
              .opacity(shape.look().opacity())
              .partOf(label.id()));
    }
    if (label.state() == State.GOING) {
      double half = bounds.width() / 2 - 6;
      shapes.add(
          Shape.line("struck:" + ref.name(), middle.moved(-half, 0), middle.moved(half, 0))
              .tone(tone)
              .stroke(1)
              .drawn());
    }
  }

  /** A luggage tag that points at its commit. */
  private static Shape tag(String id, Rect outer) {
    Rect bounds = outer.grown(-0.5);
    return Shape.area(
            id,
            List.of(
                new Point(bounds.x(), bounds.centre().y()),
                new Point(bounds.x() + 8, bounds.y()),
                new Point(bounds.right(), bounds.y()),
                new Point(bounds.right(), bounds.bottom()),
                new Point(bounds.x() + 8, bounds.bottom())))
        .fill(Fill.TINT)
        .stroke(1);
  }

  /** Round the right of the labels, from where one is to where it would be. */
  private void addArrow(TableInfo.Ref ref, int from, int to) {
    double x = grid.wordsRight() + 2;
    double far = x + 11;
    double start = level(from);
    double end = level(to);
    double turn = Math.signum(end - start) * 12;
    shapes.add(
        Shape.curve(
                "way:" + ref.name(),
                List.of(
                    new Point(x, start),
                    new Point(far, start),
                    new Point(far, start),
                    new Point(far, start + turn),
                    new Point(far, start + turn),
                    new Point(far, end - turn),
                    new Point(far, end - turn),
                    new Point(far, end),
                    new Point(far, end),
                    new Point(x + 1, end)))
            .tone(layout.tone(ref, to))
            .arrow()
            .drawn());
  }

  private double level(int row) {
    return grid.y(Math.clamp(layout.place(row), grid.first() - 1, grid.last() + 1)) + Grid.UPPER;
  }
}
