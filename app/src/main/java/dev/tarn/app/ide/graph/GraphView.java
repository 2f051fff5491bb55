package dev.tarn.app.ide.graph;

import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.prompt.NoticeBar;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.visualizer.graph.GraphScene;
import dev.tarn.visualizer.graph.Pick;
import dev.tarn.visualizer.graph.Sight;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.player.Click;
import dev.tarn.visualizer.player.SceneView;
import dev.tarn.visualizer.scene.Message;
import dev.tarn.visualizer.scene.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** The branch graph of a table or of the lake, with its search and its actions. */
public final class GraphView extends VBox {
  private static final int PAGE = 10;

  private final OpenProject project;
  private final GraphModel model;
  private final SceneView picture = new SceneView("Branch graph", Theme.appearance());
  private final GraphHeader header;
  private final ContextMenu menu = new ContextMenu();

  private GraphView(Subject subject, OpenProject project) {
    this.project = project;
    this.model = new GraphModel(subject, project);
    this.header = new GraphHeader(model, picture, this::showMenu);
    getStyleClass().add("graph-view");
    getStylesheets().add(Theme.resource(GraphView.class, "graph.css"));
    setMinSize(0, 0);
    ConfirmBar confirmation = new ConfirmBar(model.proposer());
    getChildren()
        .addAll(
            header, Parts.growing(picture), confirmation, new NoticeBar(model.proposer().notice()));

    picture.onClick(this::clicked);
    picture.onMenu(this::menuOf);
    picture.addEventFilter(KeyEvent.KEY_PRESSED, this::typed);
    picture.addEventFilter(ContextMenuEvent.CONTEXT_MENU_REQUESTED, this::menuKey);
    addEventFilter(KeyEvent.KEY_PRESSED, this::escape);
    model.sight().subscribe(_ -> draw());
    subject.absence().subscribe(this::draw);
    picture.frame().subscribe(frame -> picture.setAccessibleText(frame.caption()));
    // The bar under a ghost takes room, and must not hide what it asks about.
    picture
        .heightProperty()
        .subscribe(
            () ->
                Platform.runLater(
                    () -> picture.frame().getValue().focus().ifPresent(picture::reveal)));
    // Enter and Escape answer the bar from the graph, which gets the focus back from a name.
    model
        .proposer()
        .proposal()
        .subscribe(
            (_, proposal) -> {
              if (proposal.flatMap(Proposer.Proposal::name).isEmpty()
                  && (proposal.isPresent() || confirmation.isFocusWithin())) {
                picture.requestFocus();
              }
            });
  }

  public static GraphView of(OpenTable table, OpenProject project) {
    return new GraphView(new TableSubject(table), project);
  }

  public static GraphView of(OpenLakeGraph lake, OpenProject project) {
    GraphView view = new GraphView(lake, project);
    view.getChildren().add(2, new LakeDetails(view.model, project));
    return view;
  }

  @Override
  public void requestFocus() {
    picture.requestFocus();
  }

  /** The part that has the focus, and in which no text is typed. */
  public SceneView picture() {
    return picture;
  }

  /** Adds a control at the end of its header. */
  public void addTool(Node tool) {
    header.getChildren().add(tool);
  }

  /** Whether there is an action to take back. */
  public ObservableValue<Boolean> canUndo() {
    return model.proposer().canUndo();
  }

  public void undo() {
    model.proposer().undo();
  }

  GraphModel model() {
    return model;
  }

  void startSearch() {
    header.startSearch();
  }

  private void draw() {
    Sight sight = model.sight().getValue();
    picture.show(
        sight.history().equals(History.NONE)
            ? new Message(model.subject().absence().getValue())
            : new GraphScene(sight));
  }

  private void clicked(Click click) {
    if (click.target() instanceof Pick pick) {
      switch (pick) {
        case Pick.OfCommit(Commit commit) -> pick(commit.id(), click.extending());
        case Pick.OfRef(var ref) when click.isDouble() && ref.isBranch() ->
            model.offers().checkOut(ref.name());
        case Pick.OfRef(var ref) -> pick(ref.snapshot(), click.extending());
        case Pick.OfRun(Commit commit) ->
            OpenRun.of(commit.snapshot()).ifPresent(run -> run.open(project));
        case Pick.OfPart(Commit.Part part) -> Reveal.snapshot(project, part);
        case Pick.OfFold(var key) -> model.open(key);
      }
    }
  }

  private void pick(long snapshot, boolean second) {
    if (!second) {
      model.subject().choose(snapshot);
    } else if (model.subject().compared().getValue().orElse(0) == snapshot) {
      model.subject().stopComparing();
    } else {
      model.subject().compare(snapshot);
    }
  }

  private List<MenuItem> menuOf(Target target) {
    if (!(target instanceof Pick pick)) {
      return List.of();
    }
    Offers offers = model.offers();
    History history = model.subject().history().getValue();
    return items(
        switch (pick) {
          case Pick.OfCommit(Commit commit) -> offers.at(commit);
          case Pick.OfRun(Commit commit) -> offers.at(commit);
          case Pick.OfPart(Commit.Part part) ->
              history.commit(part.snapshot().id()).map(offers::at).orElse(List.of());
          case Pick.OfRef(var ref) -> offers.on(ref);
          case Pick.OfFold _ -> List.of();
        });
  }

  private static List<MenuItem> items(List<Offers.Offer> offers) {
    List<MenuItem> items = new ArrayList<>();
    for (int i = 0; i < offers.size(); i++) {
      Offers.Offer offer = offers.get(i);
      if (i > 0 && offers.get(i - 1).kind().group() != offer.kind().group()) {
        items.add(new SeparatorMenuItem());
      }
      // A key does the first offer of its kind.
      boolean hasKey = i == 0 || offers.get(i - 1).kind() != offer.kind();
      MenuItem item =
          Commands.menuItem(
              hasKey
                  ? offer.kind().command(offer.title(), offer.action())
                  : Command.of(offer.title(), offer.action()));
      item.setGraphic(Icons.of(offer.kind().icon()));
      items.add(item);
    }
    return items;
  }

  private void showMenu(Node under) {
    menu.getItems().setAll(items(model.offered().getValue()));
    if (!menu.getItems().isEmpty()) {
      menu.getItems().add(new SeparatorMenuItem());
    }
    GraphCommands.ofView(new SimpleObjectProperty<>(Optional.of(this)))
        .forEach(command -> menu.getItems().add(Commands.menuItem(command)));
    menu.show(under, Side.BOTTOM, 0, 0);
  }

  private void menuKey(ContextMenuEvent event) {
    if (event.isKeyboardTrigger()) {
      showMenu(header.more());
      event.consume();
    }
  }

  private void escape(KeyEvent event) {
    if (event.getCode() == KeyCode.ESCAPE && model.escape()) {
      picture.requestFocus();
      event.consume();
    }
  }

  private void typed(KeyEvent event) {
    if (event.isShortcutDown() || event.isAltDown()) {
      return;
    }
    KeyCode key = event.getCode();
    switch (key) {
      case UP, DOWN -> step(key == KeyCode.UP ? -1 : 1, event.isShiftDown());
      case PAGE_UP, PAGE_DOWN -> step(key == KeyCode.PAGE_UP ? -PAGE : PAGE, event.isShiftDown());
      case HOME, END ->
          step(key == KeyCode.HOME ? -Integer.MAX_VALUE : Integer.MAX_VALUE, event.isShiftDown());
      default -> {
        if (key == KeyCode.ENTER && model.proposer().proposal().getValue().isPresent()) {
          model.proposer().confirm();
        } else if (GraphAction.of(key).isPresent()) {
          // Later, or the letter would be typed into the name that the action asks for.
          Platform.runLater(() -> model.perform(GraphAction.of(key).orElseThrow()));
        } else {
          return;
        }
      }
    }
    event.consume();
  }

  /** With Shift, the commit that is left becomes the one to compare with. */
  private void step(int rows, boolean comparing) {
    if (comparing && model.subject().compared().getValue().isEmpty()) {
      model.subject().chosen().getValue().ifPresent(model.subject()::compare);
    }
    model.step(rows);
  }
}
