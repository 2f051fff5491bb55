package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.CardStatus;
import dev.tarn.app.ide.canvas.diagram.Reading;
import dev.tarn.app.ide.canvas.diagram.Viewport;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.edit.NodeDraft;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Circle;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * Draws one node. For tests and tools its id is {@code node-NAME}, and those of its ports are
 * {@code out-NAME}, {@code out-NAME-PORT}, {@code in-NAME} and, for a right input, {@code
 * in-NAME-right}.
 */
final class CardView extends Region {
  /** Where the name lies within a card. */
  static final Rectangle2D NAME = new Rectangle2D(45, 8, 103, 19);

  private static final double PAD = 11;
  private static final double TILE = 26;

  private final Card card;
  private final StackPane tile;
  private final Label name;
  private final Label title;
  private final Label summary;
  private final Label count = Looks.styled(new Label(), "card-count");
  private final StackPane mark = Looks.styled(new StackPane(), "card-mark");
  private final ReadingsView readings = new ReadingsView();
  private final Map<String, Circle> outputs = new HashMap<>();
  private final Map<String, Label> outputNames = new HashMap<>();
  private CardStatus status = CardStatus.NONE;
  private @Nullable Tooltip explanation;
  private boolean distant;

  CardView(Card placed) {
    card = placed.movedTo(new Point(0, 0));
    tile = Looks.tile(card.type().map(NodeType::spec));
    name = Looks.styled(label(card.name()), "card-name", "strong");
    title = Looks.styled(label(card.title()), "card-title");
    summary = Looks.styled(label(summary(card)), "card-summary", "mono");
    getChildren().addAll(tile, name, title, count, summary, mark, readings);
    IntStream.range(0, card.inputPorts()).forEach(this::addInput);
    card.outputs().forEach(this::addOutput);
    getStyleClass().add("node-card");
    Looks.state(this, "unknown", card.type().isEmpty());
    Looks.state(
        this,
        "sink",
        card.type().filter(type -> type.spec().category() == NodeSpec.Category.SINK).isPresent());
    setId("node-" + card.name());
    setAccessibleRole(AccessibleRole.LIST_ITEM);
    setAccessibleText(describe(card, status));
    setPickOnBounds(false);
    setManaged(false);
    resize(Card.WIDTH, card.height());
    // Panning then copies pixels; scaled text is slow to draw.
    setCache(true);
  }

  /** The card in words, for a screen reader. */
  static String describe(Card card, CardStatus status) {
    String inputs =
        card.node().from().stream().map(PortRef::toString).collect(Collectors.joining(" and "));
    return Stream.of(
            card.name(),
            card.title(),
            inputs.isEmpty() ? "" : "from " + inputs,
            summary(card),
            count(card, status).isEmpty() ? "" : count(card, status) + " rows",
            status.readings().stream().map(Reading::words).collect(Collectors.joining(", ")),
            status.message())
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /** Whether this draws that card, wherever it is placed. */
  boolean draws(Card other) {
    return card.node().equals(other.node()) && card.outputs().equals(other.outputs());
  }

  /** Lands on a whole pixel of the screen, so that the cached picture stays sharp. */
  void place(Point at, double zoom) {
    setTranslateX(Math.rint(at.x() * zoom) / zoom);
    setTranslateY(Math.rint(at.y() * zoom) / zoom);
    if (distant != Viewport.isDistant(zoom)) {
      distant = !distant;
      Looks.state(this, "distant", distant);
      requestLayout();
    }
  }

  void showConnected(Set<PortRef> connected) {
    outputs.forEach(
        (port, circle) -> {
          boolean used = connected.contains(new PortRef(card.name(), port));
          Looks.state(circle, "connected", used);
          Optional.ofNullable(outputNames.get(port))
              .ifPresent(text -> Looks.state(text, "connected", used));
        });
  }

  void show(CardStatus next) {
    if (next.equals(status)) {
      return;
    }
    if (next.mark() != status.mark()) {
      Looks.state(this, Looks.cssName(status.mark()), false);
      Looks.state(this, Looks.cssName(next.mark()), true);
      mark.getChildren().setAll(icon(next.mark()).map(Icons::of).stream().toList());
    }
    if (!next.message().equals(status.message())) {
      explain(next);
    }
    status = next;
    count.setText(count(card, next));
    count.setGraphic(next.verdicts().isEmpty() ? null : Looks.verdicts(next.verdicts()));
    boolean unfinished = summary(card).isEmpty() && next.isProblem();
    summary.setText(unfinished ? next.message().lines().findFirst().orElse("") : summary(card));
    readings.show(next.readings());
    outputNames.forEach((port, text) -> text.setText(portName(port, next)));
    setAccessibleText(describe(card, next));
  }

  @Override
  protected void layoutChildren() {
    double right = Card.WIDTH - PAD;
    double counted =
        count.getText().isEmpty() && count.getGraphic() == null
            ? 0
            : Math.ceil(count.prefWidth(-1));
    tile.resizeRelocate(PAD, PAD, TILE, TILE);
    mark.resizeRelocate(right - 16, PAD - 2, 18, 18);
    if (distant) {
      name.resizeRelocate(PAD, PAD + TILE + 2, right - PAD, 34);
    } else {
      name.resizeRelocate(NAME.getMinX(), NAME.getMinY(), NAME.getWidth(), NAME.getHeight());
    }
    title.resizeRelocate(NAME.getMinX(), 26, right - NAME.getMinX() - counted - 2, 15);
    count.resizeRelocate(right - counted, 26, counted, 15);
    summary.resizeRelocate(PAD, 49, right - PAD, 17);
    readings.resizeRelocate(0, card.height() + 4, Card.WIDTH, readings.prefHeight(Card.WIDTH));
    outputNames.forEach(
        (port, text) -> {
          text.autosize();
          text.relocate(Card.WIDTH + 6, card.output(port).getY() - 2 - text.getHeight());
        });
  }

  /** A problem is explained anywhere on the card, and anything else on its mark only. */
  private void explain(CardStatus next) {
    if (explanation != null) {
      explanation.hide();
      Tooltip.uninstall(this, explanation);
      Tooltip.uninstall(mark, explanation);
    }
    explanation = next.message().isEmpty() ? null : Looks.tooltip(next.message());
    if (explanation != null) {
      Tooltip.install(next.isProblem() ? this : mark, explanation);
    }
  }

  private void addInput(int port) {
    Point2D at = card.input(port);
    Circle circle =
        addPort(at, card.hasSides() ? 6.5 : 4.5, "in-" + card.name() + (port == 1 ? "-right" : ""));
    circle.getStyleClass().add("input");
    circle.setAccessibleText("Input of " + card.name());
    if (card.hasSides()) {
      Text letter = Looks.styled(new Text(port == 0 ? "L" : "R"), "port-side", "strong");
      letter.setX(at.getX() - (port == 0 ? 2.4 : 2.9));
      letter.setY(at.getY() + 3.2);
      letter.setMouseTransparent(true);
      getChildren().add(letter);
      circle.setAccessibleText((port == 0 ? "Left" : "Right") + " input of " + card.name());
    }
  }

  private void addOutput(String port) {
    Point2D at = card.output(port);
    PortRef output = new PortRef(card.name(), port);
    Circle circle = addPort(at, 4.5, "out-" + card.name() + (output.isMain() ? "" : "-" + port));
    circle.setAccessibleText("Output " + output);
    circle.getStyleClass().add("output");
    outputs.put(port, circle);
    if (!output.isMain() || card.branches()) {
      Label text = Looks.styled(new Label(portName(port, status)), "port-name");
      text.setMouseTransparent(true);
      if (card.isAside(port)) {
        Looks.styled(circle, "aside");
        Looks.styled(text, "aside");
      }
      outputNames.put(port, text);
      getChildren().add(text);
    }
  }

  private Circle addPort(Point2D at, double radius, String id) {
    Circle circle = Looks.styled(new Circle(at.getX(), at.getY(), radius), "port");
    circle.setId(id);
    getChildren().add(circle);
    return circle;
  }

  /** A node that branches has a count at each port instead. */
  private static String count(Card card, CardStatus status) {
    return card.branches() ? "" : status.count(PortRef.MAIN);
  }

  private static String portName(String port, CardStatus status) {
    String name = port.equals(PortRef.MAIN) ? "the rest" : port;
    return status.count(port).isEmpty() ? name : name + " · " + status.count(port);
  }

  private static Label label(String text) {
    Label label = new Label(text);
    label.setEllipsisString("…");
    return label;
  }

  private static String summary(Card card) {
    return card.type()
        .map(type -> type.summary(new NodeDraft(card.node())).replaceAll("\\s+", " ").strip())
        .orElse("unknown type");
  }

  private static Optional<String> icon(CardStatus.Mark mark) {
    return switch (mark) {
      case NONE -> Optional.empty();
      case ERROR -> Optional.of("alert-circle");
      case WARNING -> Optional.of("alert-triangle");
      case RUNNING -> Optional.of("loader");
      case DONE -> Optional.of("check");
      case SKIPPED -> Optional.of("skip-forward");
      case HELD -> Optional.of("pause-circle");
      case FAILED -> Optional.of("x-octagon");
      case CANCELLED -> Optional.of("slash");
    };
  }
}
