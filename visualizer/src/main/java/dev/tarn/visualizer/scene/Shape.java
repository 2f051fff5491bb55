package dev.tarn.visualizer.scene;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing in a frame. Start from a factory and refine it:
 *
 * <pre>{@code Shape.box("file:7", place).tone(ADDED).label("12 rows").from("file:3")}</pre>
 *
 * @param id the same in every frame that shows this thing, which is how it keeps its identity
 */
public record Shape(String id, Form form, Look look, Travel travel, Touch touch) {
  private static final Look CARD = new Look(Tone.MUTED, Fill.TINT, 1, false, 1, null);
  private static final Look INK = new Look(Tone.TEXT, Fill.SOLID, 1.5, false, 1, null);
  private static final Look LINE = new Look(Tone.MUTED, Fill.WASH, 1.5, false, 1, null);
  private static final Travel FADES = new Travel("", "", "", Set.of(), false, 0);
  private static final Touch INERT = new Touch("", null);

  /** How a shape comes and goes. An empty id is none. */
  public record Travel(
      String owner, String from, String to, Set<String> absorbed, boolean drawn, double delay) {}

  /** What the pointer and the keyboard find at a shape. */
  public record Touch(String tooltip, @Nullable Target target) {}

  /** A tinted card with round corners. */
  public static Shape box(String id, Rect bounds) {
    return new Shape(id, new Form.Box(bounds, 6, "", Font.SMALL), CARD, FADES, INERT);
  }

  /** A solid circle. */
  public static Shape dot(String id, Point centre, double radius) {
    return box(id, Rect.around(centre, 2 * radius, 2 * radius)).radius(radius).fill(Fill.SOLID);
  }

  /** A label with round ends, as wide as its text, whose left end's middle is at a point. */
  public static Shape pill(String id, Point left, String text) {
    Rect bounds = new Rect(left.x(), left.y() - 9, Math.ceil(Font.SMALL.width(text)) + 16, 18);
    return box(id, bounds).radius(9).label(text);
  }

  /** Text that starts at {@code x}, with its middle at {@code y}. */
  public static Shape text(String id, double x, double y, String text, Font font) {
    return text(id, x, y, text, font, Align.LEFT);
  }

  public static Shape text(String id, double x, double y, String text, Font font, Align align) {
    return new Shape(id, new Form.Text(new Point(x, y), text, font, align), INK, FADES, INERT);
  }

  public static Shape line(String id, Point... points) {
    return line(id, List.of(points));
  }

  public static Shape line(String id, List<Point> points) {
    return path(id, points, Form.Path.Kind.STRAIGHT);
  }

  /** Cubic curves: a start, and then two control points and an end for each. */
  public static Shape curve(String id, List<Point> points) {
    return path(id, points, Form.Path.Kind.CURVED);
  }

  /** A curve that leaves one point and reaches another vertically. */
  public static Shape link(String id, Point from, Point to) {
    double middle = (from.y() + to.y()) / 2;
    return curve(id, List.of(from, new Point(from.x(), middle), new Point(to.x(), middle), to));
  }

  /** A curve that leaves one point and reaches another horizontally. */
  public static Shape linkAcross(String id, Point from, Point to) {
    double middle = (from.x() + to.x()) / 2;
    return curve(id, List.of(from, new Point(middle, from.y()), new Point(middle, to.y()), to));
  }

  /** A washed polygon. */
  public static Shape area(String id, List<Point> points) {
    return path(id, points, Form.Path.Kind.AREA);
  }

  private static Shape path(String id, List<Point> points, Form.Path.Kind kind) {
    return new Shape(id, new Form.Path(points, kind, false), LINE, FADES, INERT);
  }

  public Rect bounds() {
    return form.bounds();
  }

  /** The words that it shows, if any. */
  public String words() {
    return switch (form) {
      case Form.Box box -> box.label();
      case Form.Text text -> text.text();
      case Form.Path _ -> "";
    };
  }

  public Shape moved(double right, double down) {
    return with(form.moved(right, down));
  }

  /** Rounds a box's corners by that much. */
  public Shape radius(double radius) {
    Form.Box box = (Form.Box) form;
    return with(new Form.Box(box.bounds(), radius, box.label(), box.font()));
  }

  /** Puts words in the middle of a box, in its tone. They are elided to fit. */
  public Shape label(String label) {
    return label(label, ((Form.Box) form).font());
  }

  public Shape label(String label, Font font) {
    Form.Box box = (Form.Box) form;
    return with(new Form.Box(box.bounds(), box.radius(), label, font));
  }

  /** Ends a line in an arrowhead. */
  public Shape arrow() {
    Form.Path path = (Form.Path) form;
    return with(new Form.Path(path.points(), path.kind(), true));
  }

  public Shape tone(Tone tone) {
    return with(new Look(tone, look.fill(), look.stroke(), look.dashed(), look.opacity(), null));
  }

  public Shape fill(Fill fill) {
    return with(new Look(look.tone(), fill, look.stroke(), look.dashed(), look.opacity(), null));
  }

  public Shape stroke(double width) {
    return with(new Look(look.tone(), look.fill(), width, look.dashed(), look.opacity(), null));
  }

  public Shape dashed() {
    return dashed(true);
  }

  public Shape dashed(boolean dashed) {
    return with(new Look(look.tone(), look.fill(), look.stroke(), dashed, look.opacity(), null));
  }

  public Shape opacity(double opacity) {
    return with(
        new Look(look.tone(), look.fill(), look.stroke(), look.dashed(), opacity, look.fading()));
  }

  /** Makes it come and go with another shape, as a card's text does. */
  public Shape partOf(String owner) {
    return with(
        new Travel(owner, travel.from, travel.to, travel.absorbed, travel.drawn, travel.delay));
  }

  /** Makes it enter from another shape's place and, unless told otherwise, leave to there. */
  public Shape from(String other) {
    return with(
        new Travel(travel.owner, other, travel.to, travel.absorbed, travel.drawn, travel.delay));
  }

  /** Makes it leave to another shape's place and, unless told otherwise, enter from there. */
  public Shape to(String other) {
    return with(
        new Travel(travel.owner, travel.from, other, travel.absorbed, travel.drawn, travel.delay));
  }

  /** Makes those shapes flow into this one when they leave, and out of it when they return. */
  public Shape absorbs(Set<String> others) {
    return with(
        new Travel(travel.owner, travel.from, travel.to, others, travel.drawn, travel.delay));
  }

  /** Makes a line grow from its start when it enters, and shrink back when it leaves. */
  public Shape drawn() {
    return with(
        new Travel(travel.owner, travel.from, travel.to, travel.absorbed, true, travel.delay));
  }

  /** Makes it wait for that fraction of a move, below 1, so that things go one after another. */
  public Shape delay(double fraction) {
    return with(
        new Travel(travel.owner, travel.from, travel.to, travel.absorbed, travel.drawn, fraction));
  }

  /** Shown on hover, and read out by screen readers. */
  public Shape tooltip(String tooltip) {
    return new Shape(id, form, look, travel, new Touch(tooltip, touch.target));
  }

  /** Makes it clickable, and reachable by the arrow keys. */
  public Shape target(Target target) {
    return new Shape(id, form, look, travel, new Touch(touch.tooltip, target));
  }

  Shape with(Form other) {
    return new Shape(id, other, look, travel, touch);
  }

  Shape with(Look other) {
    return new Shape(id, form, other, travel, touch);
  }

  private Shape with(Travel other) {
    return new Shape(id, form, look, other, touch);
  }
}
