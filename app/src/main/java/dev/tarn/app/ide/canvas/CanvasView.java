package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.action.Additions;
import dev.tarn.app.ide.canvas.action.Board;
import dev.tarn.app.ide.canvas.action.Choice;
import dev.tarn.app.ide.canvas.action.Connections;
import dev.tarn.app.ide.canvas.action.SelectionEdits;
import dev.tarn.app.ide.canvas.action.Spot;
import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Grid;
import dev.tarn.app.ide.canvas.diagram.Hit;
import dev.tarn.app.ide.canvas.diagram.Link;
import dev.tarn.app.ide.canvas.diagram.Viewport;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.table.TableName;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.geometry.Point2D;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;

/** A pipeline as cards and edges, to be edited with the mouse or the keyboard. */
public final class CanvasView extends Region {
  private final Board board;
  private final Camera camera = new Camera();
  private final Pane surface = new Pane();
  private final Picker picker = new Picker(this::requestFocus);
  private final DiagramView view;
  private final Additions additions;
  private final SelectionEdits edits;
  private final Pointer pointer;
  private final Commands commands;
  private final RenameField renameField;
  private final Overlays overlays;
  private Runnable onOpenSettings = () -> {};
  private Consumer<TableName> onOpenTable = _ -> {};
  private boolean framed;

  public CanvasView(PipelineEditor editor) {
    board = new Board(editor);
    view = new DiagramView(board, camera);
    additions = new Additions(board, this::added);
    edits = new SelectionEdits(board);
    pointer = new Pointer(board, camera, surface, view, this::offerNode);
    commands = new Commands(this, board);
    renameField = new RenameField(editor, camera, this::requestFocus);
    overlays = new Overlays(this, board, camera);
    DotGrid dots = new DotGrid();
    camera.property().subscribe(dots::show);
    surface.getChildren().addAll(dots, view);
    getChildren().addAll(surface, overlays, renameField, picker);

    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(widthProperty());
    clip.heightProperty().bind(heightProperty());
    setClip(clip);
    setMinSize(0, 0);
    setPrefSize(800, 480);
    setId("canvas");
    getStyleClass().add("pipeline-canvas");
    getStylesheets().add(Looks.STYLE_SHEET);
    setFocusTraversable(true);
    setAccessibleRoleDescription("pipeline canvas");
    setAccessibleHelp(
        "Arrow keys move between nodes, Tab adds one, C connects it and Enter edits it.");
    listen();
  }

  /**
   * {@code action} is run when the user has added a node to fill in, or asks for the selected one's
   * settings.
   */
  public void setOnOpenSettings(Runnable action) {
    onOpenSettings = action;
  }

  public void setOnOpenTable(Consumer<TableName> action) {
    onOpenTable = action;
  }

  public void zoomIn() {
    camera.glide(Viewport::closer);
  }

  public void zoomOut() {
    camera.glide(Viewport::farther);
  }

  public void resetZoom() {
    camera.glide(viewport -> viewport.zoomed(1));
  }

  public void fit() {
    camera.glide(this::fitted);
  }

  public void autoLayout() {
    edits.arrange(this::fit);
  }

  public void selectAll() {
    board.select(board.diagram().names());
  }

  public void copy() {
    edits
        .copy()
        .ifPresent(
            text -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text)));
  }

  public void cut() {
    if (!board.selection().nodes().isEmpty()) {
      copy();
      edits.delete();
    }
  }

  /** Pastes nodes, or copied files as sources, at the pointer if it is over the canvas. */
  public void paste() {
    Clipboard clipboard = Clipboard.getSystemClipboard();
    Point at =
        pointer
            .place()
            .map(Card::around)
            .or(edits::selectionCorner)
            .orElseGet(this::besideTheOthers);
    if (clipboard.hasFiles()) {
      additions.addFiles(clipboard.getFiles().stream().map(File::toPath).toList(), at);
    } else if (clipboard.hasString()) {
      edits.paste(clipboard.getString(), at);
      revealSelection();
    }
  }

  public void duplicate() {
    edits.duplicate();
    revealSelection();
  }

  public void deleteSelection() {
    edits.delete();
  }

  public void renameSelection() {
    revealSelection();
    board.selectedCard().ifPresent(renameField::open);
  }

  /** Offers the node types to search, and adds the chosen one as {@link #addNode} does. */
  public void quickAdd() {
    Optional<Point> pointed = pointedAt().filter(_ -> board.selection().equals(Selection.none()));
    if (pointed.isPresent()) {
      offerNode(Spot.alone(pointed.get()));
      return;
    }
    Point at =
        board
            .diagram()
            .link(board.selection())
            .map(link -> Grid.snap(link.route().start()))
            .orElseGet(this::afterSelection);
    picker.open(
        "Add a node",
        Choice.ofTypes(board.types().all().stream(), this::addNode),
        camera.get(),
        at);
  }

  /** Adds a node after the selected nodes, or into the selected edge, where it can take them. */
  public void addNode(NodeType type) {
    additions.add(
        type,
        Spot.following(board.diagram(), board.selection(), type.spec(), camera.get().visible()));
  }

  /** Adds a source for each file. Those from outside the project are copied in, unless large. */
  public void addFiles(List<Path> files) {
    additions.addFiles(files, besideTheOthers());
  }

  public void addTable(TableName table) {
    additions.addTable(table, besideTheOthers());
  }

  /** Selects a node and brings it into sight. */
  public void reveal(String node) {
    if (board.diagram().card(node).isPresent()) {
      board.select(Selection.of(node));
      revealSelection();
    }
  }

  /** Offers the nodes that the selected one could feed. */
  public void connectSelection() {
    List<Choice> choices =
        board.selectedCard().map(new Connections(board)::choicesFrom).orElse(List.of());
    if (choices.isEmpty()) {
      board
          .editor()
          .tell("To connect, select one node and have another that can take it as an input.");
    } else {
      picker.open("Connect to", choices, camera.get(), afterSelection());
    }
  }

  @Override
  protected void layoutChildren() {
    surface.resize(getWidth(), getHeight());
    overlays.resize(getWidth(), getHeight());
    Viewport before = camera.get();
    camera.resize(getWidth(), getHeight());
    if (getWidth() > 0 && getHeight() > 0 && (!framed || losesFit(before, camera.get()))) {
      framed = true;
      camera.jump(this::fitted);
    }
  }

  void openSettings() {
    if (board.selectedCard().isPresent()) {
      onOpenSettings.run();
    }
  }

  void openTable(TableName table) {
    onOpenTable.accept(table);
  }

  void revealSelection() {
    board
        .diagram()
        .bounds(board.selection().nodes())
        .ifPresent(area -> camera.glide(viewport -> viewport.revealing(area)));
  }

  private void listen() {
    DropTarget.install(surface, board, camera, view, additions);
    surface.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> requestFocus());
    surface.setOnMouseClicked(this::click);
    // A tab pane around the canvas would take the focus with any press that reached it.
    addEventHandler(MouseEvent.MOUSE_PRESSED, Event::consume);
    addEventHandler(KeyEvent.KEY_PRESSED, own(this::press));
    addEventHandler(
        KeyEvent.KEY_RELEASED,
        own(
            event -> {
              if (event.getCode() == KeyCode.SPACE && pointer.releaseSpace()) {
                quickAdd();
              }
            }));
    setOnContextMenuRequested(this::showMenu);
    focusedProperty().subscribe((_, _) -> pointer.releaseSpace());
    board.editor().selection().subscribe(selection -> setAccessibleText(describe(selection)));
  }

  /** Keys typed in a field on the canvas bubble up to it, and are not its own. */
  private EventHandler<KeyEvent> own(Consumer<KeyEvent> handler) {
    return event -> {
      if (equals(event.getTarget())) {
        handler.accept(event);
      }
    };
  }

  private void press(KeyEvent event) {
    if (event.getCode() == KeyCode.SPACE && !event.isShortcutDown()) {
      pointer.holdSpace();
    } else if (event.getCode() == KeyCode.ESCAPE) {
      if (!pointer.cancel()) {
        board.select(Selection.none());
      }
    } else if (!commands.press(event)) {
      return;
    }
    event.consume();
  }

  private void click(MouseEvent event) {
    if (event.getButton() != MouseButton.PRIMARY
        || event.getClickCount() != 2
        || !event.isStillSincePress()) {
      return;
    }
    Point2D point = camera.get().toDiagram(new Point2D(event.getX(), event.getY()));
    switch (board.diagram().hit(point)) {
      case Hit.Nothing _ -> offerNode(Spot.alone(Card.around(point)));
      case Hit.OnLink(Link link) -> offerNode(new Spot.Into(link, Card.around(point)));
      case Hit.OnCard hit -> {
        if (CardView.NAME.contains(point.subtract(hit.card().at().x(), hit.card().at().y()))) {
          renameSelection();
        } else {
          openSettings();
        }
      }
    }
  }

  private void showMenu(ContextMenuEvent event) {
    Point2D pixel = new Point2D(event.getX(), event.getY());
    if (event.isKeyboardTrigger()) {
      Point at = afterSelection();
      pixel = camera.get().toScreen(new Point2D(at.x() - Grid.COLUMN_GAP, at.y()));
    } else {
      board.selectAt(camera.get().toDiagram(pixel));
    }
    commands.showMenu(camera.get().toDiagram(pixel), localToScreen(pixel));
    event.consume();
  }

  private void offerNode(Spot spot) {
    Stream<NodeType> types = board.types().all().stream().filter(type -> spot.suits(type.spec()));
    picker.open(
        "Add a node",
        Choice.ofTypes(types, type -> additions.add(type, spot)),
        camera.get(),
        spot.at());
  }

  private void added(boolean complete) {
    revealSelection();
    requestFocus();
    if (!complete) {
      openSettings();
    }
  }

  private Optional<Point> pointedAt() {
    return commands.menuPlace().or(pointer::place).map(Card::around);
  }

  private Point afterSelection() {
    List<Card> selected = board.diagram().cards(board.selection().nodes());
    return selected.isEmpty() ? besideTheOthers() : Grid.after(selected);
  }

  private Point besideTheOthers() {
    return Spot.besideTheOthers(board.diagram(), camera.get().visible());
  }

  private Viewport fitted(Viewport viewport) {
    return board.diagram().bounds(board.diagram().names()).map(viewport::fitted).orElse(viewport);
  }

  /** A bar that takes only spare height from a fitted view does not count, so nothing jumps. */
  private boolean losesFit(Viewport before, Viewport now) {
    if (before.equals(now) || board.diagram().cards().isEmpty()) {
      return false;
    }
    Viewport fit = fitted(before);
    return before.x() == fit.x()
        && before.zoom() == fit.zoom()
        && (before.width() != now.width() || before.zoom() != fitted(now).zoom());
  }

  private String describe(Selection selection) {
    if (selection instanceof Selection.Edge(PortRef from, String to)) {
      return "Edge from " + from + " to " + to;
    }
    return board
        .selectedCard()
        .map(card -> CardView.describe(card, view.status(card)))
        .orElse(
            "Pipeline "
                + board.editor().name()
                + ", "
                + selection.nodes().size()
                + " nodes selected");
  }
}
