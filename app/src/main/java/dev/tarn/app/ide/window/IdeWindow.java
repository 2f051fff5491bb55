package dev.tarn.app.ide.window;

import dev.tarn.app.ide.command.CommandPalette;
import dev.tarn.app.ide.layout.Dock;
import dev.tarn.app.ide.layout.Logo;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.preferences.Preferences;
import dev.tarn.app.ide.project.Launcher;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.prompt.Dialogs;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.app.ide.welcome.WelcomeView;
import dev.tarn.engine.project.Sample;
import dev.tarn.engine.table.TableVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;

/** The IDE's window, which shows the welcome screen or one project. */
public final class IdeWindow {
  private static final Duration REFRESH_INTERVAL = Duration.seconds(1);
  private static final double WIDTH = 1440;
  private static final double HEIGHT = 900;

  private final Stage stage;
  private final Services services;
  private final Launcher launcher;
  private final Front front;
  private final MenuCommands commands;
  private final CommandPalette palette = new CommandPalette();
  private final StackPane body = Parts.growing(new StackPane());
  private final WelcomeView welcome;
  private Optional<SideBar> sideBar = Optional.empty();

  /** Fills a stage, which the caller then shows. */
  public IdeWindow(Stage stage, Services services, List<Sample> samples) {
    this.stage = stage;
    this.services = services;
    Preferences preferences = services.preferences();
    launcher = new Launcher(services);
    front = new Front(stage, launcher);
    commands =
        new MenuCommands(
            front,
            launcher,
            services,
            new MenuCommands.OfWindow(this::search, this::focusSideBar, this::quit));
    preferences.theme().subscribe(Theme.mode()::set);
    preferences.motion().subscribe(Theme.motion()::set);
    stage.getIcons().add(Logo.icon());
    welcome =
        new WelcomeView(launcher, preferences, samples, front::chooseProject, front::addFiles);
    launcher.current().subscribe(project -> project.ifPresentOrElse(this::show, this::showWelcome));
    stage.setScene(scene());
    stage.setMinWidth(800);
    stage.setMinHeight(500);
    stage.setOnCloseRequest(
        event -> {
          event.consume();
          quit();
        });
    keepRefreshing();
  }

  public void open(Path folder) {
    launcher.open(folder);
  }

  public Launcher launcher() {
    return launcher;
  }

  private Scene scene() {
    body.setMinSize(0, 0);
    body.setPrefHeight(0);
    VBox content = new VBox(new TopBar(commands, front), body, new StatusBar(front, services));
    content.setMinWidth(0);
    commands.all().listenTo(content);
    StackPane layers =
        new StackPane(content, palette.layer(), new Dialogs(services.prompts()).layer());
    ZoomPane root = new ZoomPane(layers, services.preferences().zoom());
    root.getStylesheets().add(Theme.resource(IdeWindow.class, "window.css"));
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    Scene scene =
        new Scene(root, Math.min(WIDTH, screen.getWidth()), Math.min(HEIGHT, screen.getHeight()));
    Theme.apply(scene);
    return scene;
  }

  private void keepRefreshing() {
    Timeline clock =
        new Timeline(
            new KeyFrame(
                REFRESH_INTERVAL, _ -> launcher.current().get().ifPresent(OpenProject::refresh)));
    clock.setCycleCount(Animation.INDEFINITE);
    stage
        .showingProperty()
        .addListener(
            (_, _, showing) -> {
              if (showing) {
                clock.play();
              } else {
                clock.stop();
              }
            });
  }

  private void show(OpenProject project) {
    EditorArea editors = new EditorArea(project, services);
    SideBar bar = new SideBar(project, front);
    sideBar = Optional.of(bar);
    front.view().bind(editors.front());
    body.getChildren().setAll(new Dock(editors, bar, Side.LEFT, services.preferences().sideBar()));
    String name = project.workspace().project().name();
    project
        .lake()
        .branch()
        .subscribe(
            branch ->
                stage.setTitle(
                    name
                        + (branch.equals(TableVersion.MAIN) ? "" : " [" + branch + "]")
                        + " – Tarn"));
  }

  private void showWelcome() {
    sideBar = Optional.empty();
    front.view().unbind();
    front.view().set(Optional.empty());
    body.getChildren().setAll(welcome);
    welcome.requestFocus();
    stage.setTitle("Tarn");
  }

  private void search() {
    palette.show(SearchScope.of(front, launcher, services.preferences(), commands.all()));
  }

  private void focusSideBar() {
    services.preferences().sideBar().shown().setValue(true);
    sideBar.ifPresent(SideBar::requestFocus);
  }

  private void quit() {
    launcher.close(stage::hide);
  }
}
