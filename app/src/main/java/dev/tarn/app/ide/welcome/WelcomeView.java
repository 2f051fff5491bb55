package dev.tarn.app.ide.welcome;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.layout.Logo;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.preferences.Preferences;
import dev.tarn.app.ide.project.Launcher;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.project.Sample;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Offers a new project, the samples and the projects opened last. */
public final class WelcomeView extends ScrollPane {
  private static final int MOST_RECENT = 5;

  private final Launcher launcher;
  private final Preferences preferences;
  private final VBox recent = Parts.styled(new VBox(), "welcome-column");

  /**
   * {@code browse} asks for a folder to open; {@code startWith} starts a project for data files.
   */
  public WelcomeView(
      Launcher launcher,
      Preferences preferences,
      List<Sample> samples,
      Runnable browse,
      Consumer<List<Path>> startWith) {
    this.launcher = launcher;
    this.preferences = preferences;
    getStyleClass().add("welcome");
    setFitToWidth(true);
    setFitToHeight(true);

    VBox sampleCards =
        Parts.styled(new VBox(Parts.label("TRY A SAMPLE", "section-title")), "welcome-column");
    samples.forEach(sample -> sampleCards.getChildren().add(card(sample)));
    preferences.recent().subscribe(this::showRecent);

    VBox dropZone = dropZone(browse);
    VBox page =
        Parts.styled(
            new VBox(
                heading(),
                dropZone,
                Parts.styled(new HBox(sampleCards, recent), "welcome-columns")),
            "welcome-page");
    StackPane centre = new StackPane(page);
    page.setMinHeight(USE_PREF_SIZE);
    setContent(centre);
    acceptDrops(dropZone, startWith);
  }

  private static Node heading() {
    VBox words =
        new VBox(
            Parts.label("Tarn", "strong", "welcome-title"),
            Parts.label(
                "Draw a pipeline, run it, and get a real Iceberg table.",
                "muted",
                "welcome-tagline"));
    return Parts.styled(new HBox(Logo.of(64), words), "welcome-heading");
  }

  private VBox dropZone(Runnable browse) {
    Button create = Parts.button("New project", launcher::create, Styles.ACCENT);
    create.setGraphic(Icons.of("plus"));
    Button open = Parts.button("Open a project", browse);
    open.setGraphic(Icons.of("folder"));
    return Parts.styled(
        new VBox(
            Parts.styled(Icons.of("download"), "drop-icon"),
            Parts.label(
                "Drop a CSV, JSON or Parquet file here to start with your own data", "strong"),
            Parts.styled(new HBox(create, open), "welcome-actions")),
        "drop-zone");
  }

  private Node card(Sample sample) {
    VBox words =
        Parts.growing(
            new VBox(
                4,
                Parts.label(sample.title(), "strong"),
                Parts.paragraph(sample.description(), "muted")));
    words.getStyleClass().add("sample-words");
    HBox content =
        new HBox(
            12,
            Parts.styled(new StackPane(Icons.of("git-merge")), "sample-icon", "category-source"),
            words);
    return Parts.styled(
        tile(sample.title(), content, () -> launcher.createFrom(sample)), "sample-card");
  }

  private void showRecent(List<Path> folders) {
    recent.getChildren().setAll(Parts.label("RECENT", "section-title"));
    if (folders.isEmpty()) {
      recent.getChildren().add(Parts.label("Projects that you open will be listed here.", "muted"));
    }
    for (Path folder : folders.stream().limit(MOST_RECENT).toList()) {
      String name = String.valueOf(folder.getFileName());
      Label place = Parts.label(String.valueOf(folder.getParent()), "muted", "fine");
      place.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
      Parts.growing(place).setPrefWidth(0);
      place.setMaxWidth(Double.MAX_VALUE);
      Button forget =
          Parts.iconButton(
              "x", "Remove " + name + " from recent", () -> preferences.forget(folder));
      HBox row =
          Parts.styled(new HBox(Icons.of("folder"), Parts.label(name), place, forget), "inline");
      recent
          .getChildren()
          .add(Parts.styled(tile(name, row, () -> launcher.open(folder)), "recent-project"));
    }
  }

  /** A button that, unlike a real one, grows with the wrapped text in it. */
  private static Node tile(String name, HBox content, Runnable action) {
    content.setFocusTraversable(true);
    content.setAccessibleRole(AccessibleRole.BUTTON);
    content.setAccessibleText(name);
    content.setOnMouseClicked(_ -> action.run());
    content.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.SPACE) {
            event.consume();
            action.run();
          }
        });
    return content;
  }

  private void acceptDrops(Node zone, Consumer<List<Path>> startWith) {
    PseudoClass armed = PseudoClass.getPseudoClass("armed");
    setOnDragOver(
        event -> {
          if (event.getDragboard().hasFiles()) {
            event.acceptTransferModes(TransferMode.COPY);
            zone.pseudoClassStateChanged(armed, true);
          }
        });
    setOnDragExited(_ -> zone.pseudoClassStateChanged(armed, false));
    setOnDragDropped(
        event -> {
          List<Path> files = event.getDragboard().getFiles().stream().map(File::toPath).toList();
          event.setDropCompleted(!files.isEmpty());
          if (!files.isEmpty()) {
            startWith.accept(files);
          }
        });
  }
}
