package dev.tarn.app.ide.canvas.action;

import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Diagram;
import dev.tarn.app.ide.canvas.diagram.Grid;
import dev.tarn.app.ide.canvas.diagram.Hit;
import dev.tarn.app.ide.canvas.diagram.Link;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.edit.Wiring;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javafx.geometry.Point2D;

/** Makes, moves and removes edges. */
public final class Connections {
  private final Board board;
  private final Wiring wiring;

  public Connections(Board board) {
    this.board = board;
    this.wiring = board.editor().wiring();
  }

  /** Says why an output cannot feed a node once {@code lifted}, if any, is out of the way. */
  public Optional<String> refusal(PortRef from, String to, Optional<Link> lifted) {
    return wiring.refusal(without(board.editor().pipeline(), lifted), from, to);
  }

  /**
   * Leads an output to a card in place of {@code lifted}, if any. It becomes the left input if that
   * is the port aimed at.
   */
  public void connect(PortRef from, Hit.OnCard target, Optional<Link> lifted) {
    board.edit(pipeline -> connect(without(pipeline, lifted), from, target));
  }

  /** A choice for each edge that could start at this card, to connect without a mouse. */
  public List<Choice> choicesFrom(Card source) {
    List<Choice> choices = new ArrayList<>();
    for (String port : source.outputs()) {
      PortRef from = new PortRef(source.name(), port);
      for (Card target : board.diagram().cards()) {
        if (refusal(from, target.name(), Optional.empty()).isEmpty()) {
          choices.add(
              new Choice(
                  from.isMain() ? target.name() : port + " → " + target.name(),
                  "Leads " + from + " into " + target.name() + displaced(target) + ".",
                  "From " + from,
                  target.type().map(NodeType::spec),
                  () -> connect(from, new Hit.OnBody(target), Optional.empty())));
        }
      }
    }
    return choices;
  }

  public void disconnect(Link link) {
    board.edit(pipeline -> without(pipeline, Optional.of(link)));
  }

  public void swapInputs(String node) {
    board.edit(pipeline -> swapped(pipeline, node));
  }

  /** Whether dropping this card on an edge puts it into the edge: only a loose one is taken in. */
  public boolean isInsertable(Card card) {
    return card.inputPorts() > 0
        && board.diagram().links().stream().noneMatch(link -> link.touches(card.name()));
  }

  public void insert(String node, Link link, Point at) {
    board.edit(pipeline -> insert(pipeline, node, link, at));
  }

  Pipeline connect(Pipeline pipeline, PortRef from, Hit.OnCard target) {
    String to = target.card().name();
    if (!(target instanceof Hit.OnInput(Card card, int port) && card.hasSides() && port == 0)) {
      return connect(pipeline, from, to);
    }
    // Wiring adds or replaces the last input, so the left one is reached by turning the pair round.
    return suggest(swapped(wiring.connect(swapped(pipeline, to), from, to), to), to);
  }

  Pipeline connect(Pipeline pipeline, PortRef from, String to) {
    return suggest(wiring.connect(pipeline, from, to), to);
  }

  /** If the edge is too short to hold the node, everything from its end onwards moves right. */
  Pipeline insert(Pipeline pipeline, String node, Link link, Point wish) {
    Diagram others = board.diagramOf(wiring.remove(pipeline, Set.of(node)));
    int start = (int) link.route().start().getX();
    int end = (int) link.route().end().getX();
    Map<String, Point> positions = new HashMap<>();
    Point at = wish;
    if (end > start) {
      int first = start + Grid.COLUMN_GAP;
      at = new Point(Math.clamp(wish.x(), first, Math.max(first, end - Grid.COLUMN)), wish.y());
      List<String> later =
          others.cards().stream().filter(card -> card.at().x() >= end).map(Card::name).toList();
      positions.putAll(
          others.shifted(later, new Point2D(Math.max(0, at.x() + Grid.COLUMN - end), 0)));
    }
    positions.put(node, others.moved(positions).freeSpot(at));
    return suggest(wiring.insert(pipeline, node, link.from(), link.to()), node).moved(positions);
  }

  private static String displaced(Card target) {
    List<PortRef> inputs = target.node().from();
    boolean full =
        target.type().filter(type -> inputs.size() >= type.spec().inputs().most()).isPresent();
    return full ? ", in place of " + inputs.getLast() : "";
  }

  private Pipeline suggest(Pipeline pipeline, String name) {
    Function<PortRef, Optional<List<Column>>> columns =
        output -> board.editor().plan().get().flatMap(plan -> plan.columns(output));
    return pipeline
        .node(name)
        .flatMap(
            node ->
                board
                    .types()
                    .find(node.type())
                    .map(
                        type ->
                            pipeline.with(StartingSettings.whenWired(node, type.spec(), columns))))
        .orElse(pipeline);
  }

  private Pipeline without(Pipeline pipeline, Optional<Link> lifted) {
    return lifted.map(link -> wiring.disconnect(pipeline, link.from(), link.to())).orElse(pipeline);
  }

  private static Pipeline swapped(Pipeline pipeline, String name) {
    return pipeline
        .node(name)
        .map(node -> pipeline.with(node.withFrom(node.from().reversed())))
        .orElse(pipeline);
  }
}
