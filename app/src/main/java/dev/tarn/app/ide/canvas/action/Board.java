package dev.tarn.app.ide.canvas.action;

import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Diagram;
import dev.tarn.app.ide.canvas.diagram.Direction;
import dev.tarn.app.ide.canvas.diagram.Hit;
import dev.tarn.app.ide.canvas.diagram.Link;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.Pipeline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.geometry.Point2D;

/** An open pipeline as the canvas sees it: the editor, and the diagram of its present text. */
public final class Board {
  private final PipelineEditor editor;
  private final ReadOnlyObjectWrapper<Diagram> diagram = new ReadOnlyObjectWrapper<>();

  public Board(PipelineEditor editor) {
    this.editor = editor;
    diagram.bind(editor.document().map(document -> diagramOf(document.pipeline())));
  }

  public PipelineEditor editor() {
    return editor;
  }

  public NodeTypes types() {
    return editor.workspace().nodeTypes();
  }

  public Diagram diagram() {
    return diagram.get();
  }

  public ReadOnlyObjectProperty<Diagram> diagramProperty() {
    return diagram.getReadOnlyProperty();
  }

  public Selection selection() {
    return editor.selection().get();
  }

  public void select(Selection selection) {
    if (!selection.equals(selection())) {
      editor.selection().set(selection);
    }
  }

  public void select(Collection<String> nodes) {
    select(new Selection.Nodes(Set.copyOf(nodes)));
  }

  /**
   * Selects what is at a point, as a right click does: a card that is selected keeps its company.
   */
  public void selectAt(Point2D point) {
    select(
        switch (diagram().hit(point)) {
          case Hit.Nothing _ -> Selection.none();
          case Hit.OnLink(Link link) -> link.edge();
          case Hit.OnCard hit ->
              selection().nodes().contains(hit.card().name())
                  ? selection()
                  : Selection.of(hit.card().name());
        });
  }

  /** The one selected card, if there is exactly one. */
  public Optional<Card> selectedCard() {
    return selection().node().flatMap(diagram()::card);
  }

  /** Selects the next card that way, or the first of all if none is selected. */
  public void selectNext(Direction direction) {
    Set<String> selected =
        selection() instanceof Selection.Edge edge ? Set.of(edge.to()) : selection().nodes();
    diagram().cards(selected).stream()
        .findFirst()
        .map(card -> direction.next(diagram(), card).orElse(card))
        .or(() -> diagram().cards().stream().findFirst())
        .ifPresent(card -> select(Selection.of(card.name())));
  }

  /** Steps through the edges that lead into the selected node, and then back to the node. */
  public void selectNextInput() {
    Optional<String> node =
        selection() instanceof Selection.Edge edge ? Optional.of(edge.to()) : selection().node();
    node.ifPresent(
        name -> {
          List<Selection> round = new ArrayList<>(List.of(Selection.of(name)));
          diagram().links().stream()
              .filter(link -> link.to().equals(name))
              .map(Link::edge)
              .distinct()
              .forEach(round::add);
          select(round.get((round.indexOf(selection()) + 1) % round.size()));
        });
  }

  Diagram diagramOf(Pipeline pipeline) {
    return Diagram.of(pipeline, types());
  }

  /**
   * Makes one step to undo. A step that changes anything also writes down where every card is
   * drawn, so that those without a position do not shift under the user's hand.
   */
  boolean edit(UnaryOperator<Pipeline> change) {
    return editor.edit(
        pipeline -> {
          Pipeline pinned = pipeline.moved(diagram().positions());
          Pipeline changed = change.apply(pinned);
          return changed.equals(pinned) ? pipeline : changed;
        });
  }
}
