package dev.tarn.app.ide.window;

import dev.tarn.app.ide.canvas.CanvasDrops;
import dev.tarn.app.ide.canvas.NodePalette;
import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.console.OpenConsole;
import dev.tarn.app.ide.details.TableAction;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenPipeline;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.PipelineActions;
import dev.tarn.app.ide.project.ToolTab;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.input.DataFormat;
import javafx.scene.input.Dragboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lists the project's pipelines, tables and data files, above the palette of nodes. */
final class SideBar extends VBox {
  static final String PIPELINE_ICON = "git-merge";
  static final String TABLE_ICON = "database";
  static final String FILE_ICON = "file-text";

  private static final double ROW_HEIGHT = 28;
  private static final double MOST_SHARE = 0.6;
  private static final PseudoClass ACTIVE = PseudoClass.getPseudoClass("active");
  private static final PseudoClass INERT = PseudoClass.getPseudoClass("inert");

  private final OpenProject project;
  private final Front front;
  private final ListView<SideEntry> list =
      Parts.styled(new ListView<>(), "plain-list", "side-list");

  SideBar(OpenProject project, Front front) {
    this.project = project;
    this.front = front;
    getStyleClass().add("side-bar");
    list.setAccessibleText("Pipelines, tables and files");
    list.visibleProperty().bind(project.tabs().restoring().not());
    list.setFixedCellSize(ROW_HEIGHT);
    list.setCellFactory(_ -> new Line());
    list.setMinHeight(USE_PREF_SIZE);
    list.prefHeightProperty()
        .bind(
            Bindings.min(
                Bindings.size(list.getItems()).multiply(ROW_HEIGHT).add(12),
                heightProperty().multiply(MOST_SHARE)));
    list.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
    Command newPipeline = Command.of("New pipeline", project.pipelines()::create);
    Command console = Command.of("SQL console", () -> OpenConsole.open(project));
    Command addFile = Command.of("Read a data file", front::chooseFiles);
    project
        .contents()
        .subscribe(
            contents ->
                list.getItems().setAll(SideEntry.of(contents, newPipeline, console, addFile)));
    project.tabs().active().addListener((_, _, _) -> list.refresh());
    NodePalette palette =
        new NodePalette(
            project.workspace().nodeTypes(),
            type -> front.onCanvas(canvas -> canvas.addNode(type)));
    palette.setMinHeight(0);
    getChildren().addAll(list, Parts.growing(palette));
  }

  @Override
  public void requestFocus() {
    list.requestFocus();
  }

  /** What can be done with an entry. The first is what Enter does. */
  private List<Command> commands(SideEntry entry) {
    PipelineActions pipelines = project.pipelines();
    return switch (entry) {
      case SideEntry.Heading heading -> List.of(heading.command());
      case SideEntry.Hint _ -> List.of();
      case SideEntry.PipelineEntry(Path file) ->
          List.of(
              Command.of("Open", () -> project.tabs().openPipeline(file)),
              Command.of("Rename…", () -> pipelines.rename(file)),
              Command.of("Duplicate…", () -> pipelines.duplicate(file)),
              Command.of("Delete…", () -> pipelines.delete(file)));
      case SideEntry.TableEntry(TableName table) ->
          List.of(
              Command.of("Open", () -> project.tabs().openTable(table)),
              Command.of("Query this table", () -> OpenConsole.open(project).query(table)),
              Command.of(
                  "Read it on the canvas", () -> front.onCanvas(canvas -> canvas.addTable(table))),
              Command.of("Copy the name", () -> Parts.copyToClipboard(table.toString())),
              Command.of("Rename…", () -> TableAction.RENAME.start(project, table)),
              Command.of("Drop…", () -> TableAction.DROP.start(project, table)));
      case SideEntry.FileEntry(Path file) ->
          List.of(
              Command.of(
                  "Read it on the canvas",
                  () -> front.onCanvas(canvas -> canvas.addFiles(List.of(file)))),
              Command.of(
                  "Copy the path",
                  () -> Parts.copyToClipboard(project.workspace().project().relative(file))));
    };
  }

  private void activate(SideEntry entry) {
    commands(entry).stream().findFirst().ifPresent(Command::run);
  }

  private void press(KeyEvent event) {
    SideEntry entry = list.getSelectionModel().getSelectedItem();
    if (entry != null && event.getCode() == KeyCode.ENTER) {
      activate(entry);
    } else if (entry instanceof SideEntry.PipelineEntry(Path file)
        && event.getCode() == KeyCode.F2) {
      project.pipelines().rename(file);
    } else if (entry instanceof SideEntry.PipelineEntry(Path file)
        && event.getCode() == KeyCode.DELETE) {
      project.pipelines().delete(file);
    } else {
      return;
    }
    event.consume();
  }

  private boolean isActive(SideEntry entry) {
    return project
        .tabs()
        .active()
        .get()
        .map(
            tab ->
                switch (tab) {
                  case OpenPipeline pipeline ->
                      entry.equals(new SideEntry.PipelineEntry(pipeline.file().path()));
                  case OpenTable table -> entry.equals(new SideEntry.TableEntry(table.name()));
                  case ToolTab _ -> false;
                })
        .orElse(false);
  }

  private final class Line extends ListCell<SideEntry> {
    Line() {
      setPrefWidth(0);
      setOnMouseClicked(this::click);
      setOnDragDetected(_ -> drag());
    }

    @Override
    protected void updateItem(@Nullable SideEntry entry, boolean empty) {
      super.updateItem(entry, empty);
      setText(null);
      setGraphic(null);
      setContextMenu(null);
      pseudoClassStateChanged(ACTIVE, entry != null && isActive(entry));
      pseudoClassStateChanged(
          INERT, entry instanceof SideEntry.Heading || entry instanceof SideEntry.Hint);
      switch (entry) {
        case null -> {}
        case SideEntry.Heading(String title, String icon, Command command) -> {
          Node button = Parts.iconButton(icon, command.title(), command::run);
          setGraphic(
              Parts.styled(
                  new HBox(Parts.label(title, "section-title"), Parts.spacer(), button), "inline"));
        }
        case SideEntry.Hint(String text) -> setGraphic(Parts.label(text, "muted", "fine"));
        case SideEntry.PipelineEntry(Path file) ->
            show(entry, PIPELINE_ICON, Project.pipelineName(file));
        case SideEntry.TableEntry(TableName table) -> show(entry, TABLE_ICON, table.toString());
        case SideEntry.FileEntry(Path file) ->
            show(
                entry,
                FILE_ICON,
                project.workspace().project().dataFolder().relativize(file).toString());
      }
    }

    private void show(SideEntry entry, String icon, String name) {
      setText(name);
      setGraphic(Icons.of(icon));
      setContextMenu(
          new ContextMenu(
              commands(entry).stream().map(Commands::menuItem).toArray(MenuItem[]::new)));
    }

    private void click(MouseEvent event) {
      SideEntry entry = getItem();
      // Opening is harmless, but adding a node takes a double click.
      int clicks =
          switch (entry) {
            case SideEntry.PipelineEntry _, SideEntry.TableEntry _ -> 1;
            case SideEntry.FileEntry _ -> 2;
            case SideEntry.Heading _, SideEntry.Hint _ -> 0;
            case null -> 0;
          };
      if (event.getButton() == MouseButton.PRIMARY
          && event.isStillSincePress()
          && event.getClickCount() == clicks) {
        activate(entry);
      }
    }

    private void drag() {
      Map<DataFormat, Object> content;
      if (getItem() instanceof SideEntry.TableEntry(TableName table)) {
        content = CanvasDrops.table(table);
      } else if (getItem() instanceof SideEntry.FileEntry(Path file)) {
        content = Map.of(DataFormat.FILES, List.of(file.toFile()));
      } else {
        return;
      }
      Dragboard board = startDragAndDrop(TransferMode.COPY);
      board.setDragView(snapshot(null, null));
      board.setContent(content);
    }
  }
}
