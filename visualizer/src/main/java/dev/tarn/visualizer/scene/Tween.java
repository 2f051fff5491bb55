package dev.tarn.visualizer.scene;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The move from one set of shapes to another. Shapes with the same id glide and change colour. The
 * others fade, grow along their line, or travel from and to the shape that they name.
 */
public final class Tween {
  /** How long a move takes at normal speed. */
  public static final Duration LENGTH = Duration.ofMillis(400);

  private final List<Shape> after;
  private final List<Move> moves = new ArrayList<>();

  /** One shape's part. Its form is cut to between {@code drawnBefore} and {@code drawnAfter}. */
  private record Move(Shape before, Shape after, double drawnBefore, double drawnAfter) {}

  /** One end of the move, indexed. */
  private record Side(Map<String, Shape> shapes, Map<String, Shape> absorbers) {
    static Side of(List<Shape> shapes) {
      Side side = new Side(HashMap.newHashMap(shapes.size()), new HashMap<>());
      for (Shape shape : shapes) {
        side.shapes.put(shape.id(), shape);
        shape.travel().absorbed().forEach(id -> side.absorbers.put(id, shape));
      }
      return side;
    }
  }

  /**
   * @param before may be the middle of another move, which this one then takes over
   */
  public Tween(List<Shape> before, List<Shape> after) {
    this.after = after;
    Side start = Side.of(before);
    Side end = Side.of(after);
    // What leaves stays in front of the staying shape that it was in front of.
    Map<String, List<Move>> leaving = new HashMap<>();
    List<Move> behindAll = new ArrayList<>();
    List<Move> run = behindAll;
    for (Shape shape : before) {
      Shape later = end.shapes.get(shape.id());
      if (later != null && morphs(shape.form(), later.form())) {
        run = leaving.computeIfAbsent(shape.id(), _ -> new ArrayList<>(0));
      } else {
        run.add(new Move(shape, absent(shape, false, start, end), 1, drawnWhenAbsent(shape)));
      }
    }
    moves.addAll(behindAll);
    for (Shape shape : after) {
      Shape earlier = start.shapes.get(shape.id());
      moves.add(
          earlier != null && morphs(earlier.form(), shape.form())
              ? new Move(earlier, shape, 1, 1)
              : new Move(absent(shape, true, end, start), shape, drawnWhenAbsent(shape), 1));
      moves.addAll(leaving.getOrDefault(shape.id(), List.of()));
    }
  }

  /** The shapes after a fraction of the move's time. At 1 they are exactly those it ends with. */
  public List<Shape> at(double time) {
    if (time >= 1) {
      return after;
    }
    List<Shape> shapes = new ArrayList<>(moves.size());
    for (Move move : moves) {
      double delay = Math.clamp(move.after.travel().delay(), 0, 0.9);
      Shape shape = between(move, ease((time - delay) / (1 - delay)));
      if (shape.look().opacity() > 0) {
        shapes.add(shape);
      }
    }
    return shapes;
  }

  /** Starts and ends slowly. Times outside 0 to 1 count as those. */
  public static double ease(double time) {
    double t = Math.clamp(time, 0, 1);
    return t < 0.5 ? 4 * t * t * t : 1 - 4 * (1 - t) * (1 - t) * (1 - t);
  }

  public static double mix(double from, double to, double fraction) {
    return from + (to - from) * fraction;
  }

  private static boolean morphs(Form from, Form to) {
    return switch (from) {
      case Form.Box _ -> to instanceof Form.Box;
      case Form.Text text -> to instanceof Form.Text other && text.align() == other.align();
      case Form.Path path ->
          to instanceof Form.Path other
              && path.kind() == other.kind()
              && path.points().size() == other.points().size();
    };
  }

  private static double drawnWhenAbsent(Shape shape) {
    return shape.travel().drawn() ? 0 : 1;
  }

  /** Where a shape of one side is, unseen, on the other. */
  private static Shape absent(Shape shape, boolean entering, Side own, Side other) {
    Shape owner = own.shapes.get(shape.travel().owner());
    Shape leader = owner == null ? shape : owner;
    Rect place = owner == null ? null : boundsOf(other.shapes.get(owner.id()));
    if (place == null) {
      place = boundsOf(elsewhere(leader, entering, own, other));
    }
    Shape unseen = shape.opacity(0);
    if (place == null) {
      return unseen;
    } else if (owner == null && shape.form() instanceof Form.Box box) {
      // It shrinks into a smaller shape, and keeps its size inside a larger one.
      double width = Math.min(place.width(), box.bounds().width());
      double height = Math.min(place.height(), box.bounds().height());
      return unseen.with(box.at(Rect.around(place.centre(), width, height)));
    }
    Point here = leader.bounds().centre();
    return unseen.moved(place.centre().x() - here.x(), place.centre().y() - here.y());
  }

  private static @Nullable Shape elsewhere(Shape shape, boolean entering, Side own, Side other) {
    Shape absorber = other.absorbers.get(shape.id());
    if (absorber != null) {
      return absorber;
    }
    Shape.Travel travel = shape.travel();
    String named =
        (entering && !travel.from().isEmpty()) || travel.to().isEmpty()
            ? travel.from()
            : travel.to();
    return other.shapes.getOrDefault(named, own.shapes.get(named));
  }

  private static @Nullable Rect boundsOf(@Nullable Shape shape) {
    return shape == null ? null : shape.bounds();
  }

  private static Shape between(Move move, double fraction) {
    Form from = move.before.form();
    Form to = move.after.form();
    Form form = from.equals(to) ? to : between(from, to, fraction);
    if (form instanceof Form.Path path) {
      form = Paths.start(path, mix(move.drawnBefore, move.drawnAfter, fraction));
    }
    Look look = move.before.look().towards(move.after.look(), fraction);
    Shape shape = new Shape(move.after.id(), form, look, move.after.travel(), move.after.touch());
    // What travels is in full view for most of its way.
    double most = Math.max(move.before.look().opacity(), move.after.look().opacity());
    boolean fades = move.before.look().opacity() == 0 || move.after.look().opacity() == 0;
    boolean travels = !form.equals(to) && move.after.travel().owner().isEmpty();
    return fades && travels ? shape.opacity(Math.min(most, 4 * look.opacity())) : shape;
  }

  private static Form between(Form from, Form to, double fraction) {
    return switch (fraction < 0.5 ? from : to) {
      case Form.Box nearer ->
          new Form.Box(
              from.bounds().towards(to.bounds(), fraction),
              mix(((Form.Box) from).radius(), ((Form.Box) to).radius(), fraction),
              nearer.label(),
              nearer.font());
      case Form.Text nearer ->
          new Form.Text(
              ((Form.Text) from).at().towards(((Form.Text) to).at(), fraction),
              nearer.text(),
              nearer.font(),
              nearer.align());
      case Form.Path nearer -> {
        List<Point> starts = ((Form.Path) from).points();
        List<Point> ends = ((Form.Path) to).points();
        yield nearer.through(
            IntStream.range(0, ends.size())
                .mapToObj(i -> starts.get(i).towards(ends.get(i), fraction))
                .toList());
      }
    };
  }
}
