package dev.tarn.app.ide.contents;

import dev.tarn.app.ide.code.ReadOnlyCode;
import dev.tarn.app.ide.contents.Contents.Section;
import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.table.FileEntry;
import java.time.Duration;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The contents of whatever was clicked in a picture. It is invisible while there are none. */
public final class ContentsPanel extends VBox {
  private final Services services;
  private final ObjectProperty<Optional<Contents>> shown =
      new SimpleObjectProperty<>(Optional.empty());
  private final StackPane body = Parts.growing(new StackPane());
  private final RowsView rows;
  private final Latest reading;
  private String lastSection = "";

  public ContentsPanel(Services services) {
    this.services = services;
    this.rows = new RowsView(services.background());
    this.reading = new Latest(services.background());
    getStyleClass().add("contents-panel");
    getStylesheets().add(Theme.resource(ContentsPanel.class, "contents.css"));
    setMinSize(0, 0);
    body.setMinSize(0, 0);
    visibleProperty().bind(shown.map(Optional::isPresent));
  }

  public ObservableValue<Optional<Contents>> shown() {
    return shown;
  }

  /** Shows other contents, in the section that was last looked at if they have it. */
  public void show(Contents contents) {
    ObjectProperty<Section> front =
        new SimpleObjectProperty<>(
            contents.sections().stream()
                .filter(section -> section.title().equals(lastSection))
                .findFirst()
                .orElse(contents.sections().getFirst()));
    HBox strip = Parts.tabs(contents.sections(), Section::title, front);
    strip.getChildren().addFirst(Parts.rigid(Parts.label(contents.title(), "strong", "what")));
    Label status = Parts.rigid(Parts.label("", "muted", "fine"));
    status.textProperty().bind(rows.status());
    strip.getChildren().addAll(name(contents.path()), status);
    if (!contents.path().isEmpty()) {
      strip
          .getChildren()
          .add(Parts.iconButton("copy", "Copy the path", () -> copy(contents.path())));
    }
    strip.getChildren().add(Parts.iconButton("x", "Close (Escape)", this::close));
    getChildren().setAll(strip, body);
    front.subscribe(this::open);
    front.addListener((_, _, section) -> lastSection = section.title());
    shown.set(Optional.of(contents));
  }

  /** Hides the panel, and stops whatever it is reading. */
  public void close() {
    reading.cancel();
    rows.clear("");
    body.getChildren().clear();
    shown.set(Optional.empty());
  }

  private void open(Section section) {
    reading.cancel();
    body.getChildren().setAll(rows);
    switch (section) {
      case Contents.Grid grid -> rows.show(grid.rows());
      case Contents.Json json -> {
        rows.clear("");
        reading.start(
            Duration.ZERO,
            _ -> json.text().get(),
            text -> {
              ReadOnlyCode code = ReadOnlyCode.json();
              code.show(text);
              body.getChildren().setAll(code);
            },
            failure -> rows.clear(failure.getMessage()));
      }
    }
  }

  private static Label name(String path) {
    Label name = Parts.growing(Parts.label(FileEntry.nameOf(path), "muted", "mono", "file-name"));
    name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    name.setMinWidth(0);
    name.setMaxWidth(Double.MAX_VALUE);
    name.setTooltip(path.isEmpty() ? null : new Tooltip(path));
    return name;
  }

  private void copy(String path) {
    Parts.copyToClipboard(path);
    services.prompts().tell("Copied " + path);
  }
}
