package dev.tarn.app.ide.files;

import dev.tarn.app.ide.contents.ContentsPanel;
import dev.tarn.app.ide.contents.FileContents;
import dev.tarn.app.ide.contents.FilesPicture;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.planning.Axes;
import dev.tarn.visualizer.planning.Judged;
import dev.tarn.visualizer.planning.PlanningScene;
import dev.tarn.visualizer.planning.Reasons;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Target;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** What a scan of the snapshot at the playhead skips, under a filter that is typed above it. */
public final class PlanningView extends FilesPicture {
  private static final String AUTOMATIC = "automatic";

  private final FilterField filter;
  private final ChoiceBox<String> across = axis("Column across", "→ ");
  private final ChoiceBox<String> up = axis("Column up", "↑ ");
  private @Nullable PlanningScene last;

  public PlanningView(OpenTable table, Services services, Player player, ContentsPanel contents) {
    super("Query planning", table, player, contents);
    filter = new FilterField(table, services.background());
    filter.filter().addListener((_, _, _) -> changed());
    for (ChoiceBox<String> axis : List.of(across, up)) {
      axis.valueProperty().addListener((_, _, _) -> show());
    }
    table.info().subscribe(info -> info.ifPresent(it -> offer(it.columns())));
    HBox bar = Parts.styled(new HBox(Parts.growing(filter), across, up), "planning-bar");
    // The message lies over the picture, which would else jump as one types.
    StackPane picture = new StackPane(view(), filter.message());
    picture.setAlignment(Pos.TOP_LEFT);
    picture.setMinSize(0, 0);
    picture.setPrefHeight(0);
    getChildren().add(new VBox(bar, Parts.growing(picture)));
    setPrefWidth(0);
    start();
  }

  public void focusFilter() {
    filter.requestFocus();
  }

  @Override
  protected Scene scene(Viewpoint at, TableFiles files, String selected) {
    RowFilter wanted = filter.filter().get();
    PlanningScene known = last != null && last.files().equals(files) ? last : null;
    last =
        new PlanningScene(
            files,
            at.line(),
            known != null && known.planner().filter().equals(wanted)
                ? known.planner()
                : files.planner(wanted),
            known != null && known.line().equals(at.line())
                ? known.axes()
                : new Axes(files, at.line()),
            Stream.of(across, up)
                .map(axis -> Objects.requireNonNullElse(axis.getValue(), ""))
                .toList(),
            selected);
    return last;
  }

  @Override
  protected void choose(Target target, FileContents files) {
    if (target instanceof Part part) {
      showPart(part, files);
    } else if (target instanceof Judged.Group group && last != null) {
      showContents(
          FileContents.ofVerdicts(group, new Reasons(last.files(), last.planner().columns())), "");
    }
  }

  /** A list of verdicts would be of the filter before. */
  private void changed() {
    closeContents();
    show();
  }

  private void offer(List<Column> columns) {
    List<String> names =
        Stream.concat(Stream.of(""), Axes.candidates(columns).stream().map(Column::name)).toList();
    for (ChoiceBox<String> axis : List.of(across, up)) {
      if (!axis.getItems().equals(names)) {
        String chosen = Objects.requireNonNullElse(axis.getValue(), "");
        axis.getItems().setAll(names);
        axis.setValue(names.contains(chosen) ? chosen : "");
      }
    }
  }

  private static ChoiceBox<String> axis(String name, String arrow) {
    ChoiceBox<String> box = Parts.rigid(Parts.styled(new ChoiceBox<String>(), "axis-choice"));
    box.setAccessibleText(name);
    box.setTooltip(new Tooltip(name));
    box.setConverter(
        new StringConverter<>() {
          @Override
          public String toString(@Nullable String column) {
            return arrow + (column == null || column.isEmpty() ? AUTOMATIC : column);
          }

          @Override
          public String fromString(String shown) {
            return shown.substring(arrow.length());
          }
        });
    return box;
  }
}
