package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.action.Board;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.CardStatus;
import dev.tarn.app.ide.canvas.diagram.Diagram;
import dev.tarn.app.ide.canvas.diagram.Grid;
import dev.tarn.app.ide.canvas.diagram.Link;
import dev.tarn.app.ide.canvas.diagram.Viewport;
import dev.tarn.app.ide.canvas.gesture.Feedback;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.animation.PauseTransition;
import javafx.geometry.Rectangle2D;
import javafx.scene.CacheHint;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.transform.Affine;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Draws the diagram and the feedback of a drag. A card or an edge gets its shapes when it first
 * comes into sight, and is kept up to date only while it is in sight.
 */
final class DiagramView extends Group {
  /** Ports and their names stick out of a card by up to this. */
  private static final double OVERHANG = 120;

  private final Board board;
  private final Camera camera;
  private final Affine placement = new Affine();
  private final Group linkLayer = new Group();
  private final Group cardLayer = new Group();
  private final Map<String, CardView> cards = new HashMap<>();
  private final Map<Slot, LinkView> links = new HashMap<>();
  private final FeedbackView feedbackView = new FeedbackView();
  private final Glide glide = new Glide();
  private final PauseTransition zoomRest = new PauseTransition(Duration.millis(200));
  private CacheHint cacheHint = CacheHint.DEFAULT;
  private Diagram shown;
  private Set<PortRef> connected = Set.of();
  private Map<String, CardStatus> statuses = Map.of();
  private Feedback feedback = new Feedback.None();
  private Optional<Link> hovered = Optional.empty();

  /** An edge keeps its shape while the input that it feeds is there. */
  private record Slot(String node, int input) {
    Slot(Link link) {
      this(link.to(), link.input());
    }
  }

  DiagramView(Board board, Camera camera) {
    this.board = board;
    this.camera = camera;
    this.shown = board.diagram();
    linkLayer.setMouseTransparent(true);
    linkLayer.getStyleClass().add("links");
    getChildren().addAll(linkLayer, cardLayer, feedbackView);
    getTransforms().add(placement);
    setManaged(false);
    PipelineEditor editor = board.editor();
    board.diagramProperty().subscribe(this::follow);
    camera.property().subscribe(this::stretchWhileZooming);
    camera.property().subscribe(this::look);
    zoomRest.setOnFinished(
        _ -> {
          cacheHint = CacheHint.DEFAULT;
          refresh();
        });
    editor.selection().subscribe(_ -> refresh());
    editor.plan().subscribe(_ -> readStatuses());
    editor.run().subscribe(_ -> readStatuses());
  }

  void show(Feedback next) {
    boolean wasMoving = feedback instanceof Feedback.Moving;
    feedback = next;
    feedbackView.show(next);
    if (next instanceof Feedback.Moving moving) {
      glide.stop();
      shown = board.diagram().moved(moving.positions());
    } else if (wasMoving) {
      follow(board.diagram());
    }
    refresh();
  }

  void hover(Optional<Link> link) {
    if (!link.equals(hovered)) {
      hovered = link;
      refresh();
    }
  }

  CardStatus status(Card card) {
    return statuses.getOrDefault(card.name(), CardStatus.NONE);
  }

  private void follow(Diagram next) {
    connected = next.links().stream().map(Link::from).collect(Collectors.toSet());
    forgetAllBut(next);
    Diagram earlier = shown;
    boolean moves =
        next.cards().stream()
            .anyMatch(
                card ->
                    earlier
                        .card(card.name())
                        .filter(was -> !was.at().equals(card.at()))
                        .isPresent());
    if (moves) {
      glide.start(t -> display(next.arrivingFrom(earlier, t)));
    } else {
      glide.stop();
      display(next);
    }
  }

  private void display(Diagram diagram) {
    shown = diagram;
    refresh();
  }

  private void forgetAllBut(Diagram next) {
    Set<Slot> slots = next.links().stream().map(Slot::new).collect(Collectors.toSet());
    links.keySet().retainAll(slots);
    linkLayer.getChildren().retainAll(new HashSet<>(links.values()));
    cards
        .entrySet()
        .removeIf(entry -> next.card(entry.getKey()).filter(entry.getValue()::draws).isEmpty());
    cardLayer.getChildren().retainAll(new HashSet<>(cards.values()));
  }

  /** From afar there are too many cards to redraw each frame, so their pictures are stretched. */
  private void stretchWhileZooming(Viewport before, Viewport after) {
    if (before.zoom() != after.zoom()) {
      cacheHint = Viewport.isDistant(after.zoom()) ? CacheHint.SCALE : CacheHint.DEFAULT;
      zoomRest.playFromStart();
    }
  }

  private void look(Viewport view) {
    Looks.state(linkLayer, "distant", Viewport.isDistant(view.zoom()));
    feedbackView.keepLegible(view.zoom());
    placement.setToTransform(
        view.zoom(), 0, Math.rint(view.x()), 0, view.zoom(), Math.rint(view.y()));
    refresh();
  }

  private void readStatuses() {
    PipelineEditor editor = board.editor();
    statuses =
        CardStatus.byNode(
            editor.plan().get().map(Plan::problems).orElse(List.of()), editor.run().get());
    refresh();
  }

  /** Every setter here does nothing if its value is unchanged, so only what differs is redrawn. */
  private void refresh() {
    Rectangle2D sight = Grid.grow(camera.get().visible(), OVERHANG);
    Set<String> selected =
        feedback instanceof Feedback.Boxing box ? box.nodes() : board.selection().nodes();
    for (Card card : shown.cards()) {
      if (card.bounds().intersects(sight)) {
        update(
            cards.computeIfAbsent(card.name(), _ -> added(cardLayer, new CardView(card))),
            card,
            selected);
      } else {
        hide(cards.get(card.name()));
      }
    }
    for (Link link : shown.links()) {
      if (link.route().bounds().intersects(sight)) {
        update(links.computeIfAbsent(new Slot(link), _ -> added(linkLayer, new LinkView())), link);
      } else {
        hide(links.get(new Slot(link)));
      }
    }
  }

  private void update(CardView view, Card card, Set<String> selected) {
    view.setVisible(true);
    view.place(card.at(), camera.get().zoom());
    view.setCacheHint(cacheHint);
    view.show(status(card));
    view.showConnected(connected);
    view.setViewOrder(
        feedback instanceof Feedback.Moving && selected.contains(card.name()) ? -1 : 0);
    Looks.state(view, "selected", selected.contains(card.name()));
    boolean connecting = feedback instanceof Feedback.Connecting;
    boolean accepts = feedback instanceof Feedback.Connecting wire && wire.accepts().test(card);
    Looks.state(view, "accepting", accepts);
    Looks.state(view, "refusing", connecting && !accepts);
  }

  private void update(LinkView view, Link link) {
    Optional<Selection.Edge> edge = Optional.of(link.edge());
    view.setVisible(
        !(feedback instanceof Feedback.Connecting wire && wire.lifted().equals(Optional.of(link))));
    view.show(link.route());
    view.show(
        board
            .editor()
            .plan()
            .get()
            .flatMap(plan -> plan.kind(link.from()))
            .orElse(EdgeKind.BOUNDED));
    Looks.state(view, "selected", link.edge().equals(board.selection()));
    Looks.state(view, "pointed", hovered.map(Link::edge).equals(edge));
    Looks.state(view, "receiving", feedback.into().map(Link::edge).equals(edge));
  }

  private static <T extends Node> T added(Group layer, T view) {
    layer.getChildren().add(view);
    return view;
  }

  private static void hide(@Nullable Node view) {
    if (view != null) {
      view.setVisible(false);
    }
  }
}
