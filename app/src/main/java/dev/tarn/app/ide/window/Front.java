package dev.tarn.app.ide.window;

import dev.tarn.app.ide.audit.AuditsView;
import dev.tarn.app.ide.canvas.CanvasView;
import dev.tarn.app.ide.console.ConsoleView;
import dev.tarn.app.ide.graph.GraphView;
import dev.tarn.app.ide.project.EditorTab;
import dev.tarn.app.ide.project.Launcher;
import dev.tarn.app.ide.project.OpenPipeline;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.table.TableTab;
import dev.tarn.engine.table.TableVersion;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;

/** Whatever project and tab are in front, for the commands and bars that act on them. */
final class Front {
  private final Stage stage;
  private final Launcher launcher;
  private final ObjectProperty<Optional<Node>> view = new SimpleObjectProperty<>(Optional.empty());

  Front(Stage stage, Launcher launcher) {
    this.stage = stage;
    this.launcher = launcher;
  }

  /** The view in the active tab, for the window to bind. */
  ObjectProperty<Optional<Node>> view() {
    return view;
  }

  ObservableValue<Optional<OpenProject>> project() {
    return launcher.current();
  }

  /** The lake branch that is checked out. */
  ObservableValue<String> branch() {
    return follow(project(), project -> project.lake().branch(), TableVersion.MAIN);
  }

  ObservableValue<Optional<EditorTab>> tab() {
    return follow(project(), project -> project.tabs().active(), Optional.empty());
  }

  ObservableValue<Optional<PipelineTab>> pipeline() {
    return viewOf(PipelineTab.class);
  }

  ObservableValue<Optional<TableTab>> table() {
    return viewOf(TableTab.class);
  }

  /** The lake's graph, or that of the table in front. */
  ObservableValue<Optional<GraphView>> graph() {
    return view.map(
        shown ->
            shown
                .map(node -> node instanceof TableTab tab ? tab.graph() : node)
                .filter(GraphView.class::isInstance)
                .map(GraphView.class::cast));
  }

  ObservableValue<Optional<AuditsView>> audits() {
    return viewOf(AuditsView.class);
  }

  ObservableValue<Optional<ConsoleView>> console() {
    return viewOf(ConsoleView.class);
  }

  /** Whether the pipeline or the console in front is running; empty if neither is in front. */
  ObservableValue<Optional<Boolean>> running() {
    return view.flatMap(
        shown ->
            switch (shown.orElse(null)) {
              case PipelineTab tab -> tab.pipeline().runner().running().map(Optional::of);
              case ConsoleView tab -> tab.console().running().map(Optional::of);
              case null, default -> new SimpleObjectProperty<>(Optional.<Boolean>empty());
            });
  }

  /** A value of the pipeline in front, or {@code otherwise} while there is none. */
  <T> ObservableValue<T> ofPipeline(Function<OpenPipeline, ObservableValue<T>> value, T otherwise) {
    return follow(pipeline(), tab -> value.apply(tab.pipeline()), otherwise);
  }

  static <S, T> ObservableValue<T> follow(
      ObservableValue<Optional<S>> source, Function<S, ObservableValue<T>> value, T otherwise) {
    return source.flatMap(
        present -> present.map(value).orElseGet(() -> new SimpleObjectProperty<>(otherwise)));
  }

  /** Acts on the canvas in front, else on that of the last pipeline open, else on a new one. */
  void onCanvas(Consumer<CanvasView> action) {
    Runnable act =
        () -> {
          // A tab that has only just opened is not in the scene until its parents have their skins.
          stage.getScene().getRoot().applyCss();
          pipeline().getValue().ifPresent(tab -> action.accept(tab.canvas()));
        };
    Optional<OpenProject> project = project().getValue();
    if (project.isEmpty() || pipeline().getValue().isPresent()) {
      act.run();
    } else if (project.get().tabs().pipelines().isEmpty()) {
      project.get().pipelines().start("pipeline", _ -> act.run());
    } else {
      project.get().tabs().activate(project.get().tabs().pipelines().getLast());
      act.run();
    }
  }

  /** Puts data files on a canvas, in a new project if none is open. */
  void addFiles(List<Path> files) {
    Runnable add = () -> onCanvas(canvas -> canvas.addFiles(files));
    if (project().getValue().isPresent()) {
      add.run();
    } else {
      launcher.startWith(files.getFirst(), add);
    }
  }

  void chooseFiles() {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Choose data files to read");
    project()
        .getValue()
        .ifPresent(
            open -> chooser.setInitialDirectory(open.workspace().project().folder().toFile()));
    List<File> files = chooser.showOpenMultipleDialog(stage);
    if (files != null && !files.isEmpty()) {
      addFiles(files.stream().map(File::toPath).toList());
    }
  }

  void chooseProject() {
    DirectoryChooser chooser = new DirectoryChooser();
    chooser.setTitle("Choose a project's folder");
    File folder = chooser.showDialog(stage);
    if (folder != null) {
      launcher.open(folder.toPath());
    }
  }

  private <T> ObservableValue<Optional<T>> viewOf(Class<T> kind) {
    return view.map(shown -> shown.filter(kind::isInstance).map(kind::cast));
  }
}
