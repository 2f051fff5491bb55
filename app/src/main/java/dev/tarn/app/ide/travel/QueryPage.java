package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.code.CodeField;
import dev.tarn.app.ide.code.SqlCompleter;
import dev.tarn.app.ide.code.SqlScope;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.preferences.StoredValues;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.travel.TracedRows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A query of the user's, which runs again at whichever snapshot is chosen. */
final class QueryPage extends GridPage {
  private static final double EDITOR_WIDTH = 380;
  private static final String TEXT = "query";

  private final OpenTable table;
  private final CodeField editor;
  private final PauseTransition typing = new PauseTransition(javafx.util.Duration.millis(350));
  private final Latest naming;
  private SqlScope scope = new SqlScope(List.of(), Map.of(), List.of(), List.of());

  /** Runs {@code changed} when it wants to be shown again. */
  QueryPage(OpenTable table, Services services, Runnable changed) {
    super("Pinned query", services.background());
    this.table = table;
    naming = new Latest(services.background());
    editor = CodeField.sql(new SqlCompleter(Syntax.QUERY, () -> scope), 3);
    editor.setId("pinned-query");
    editor.setAccessibleText("Pinned query");
    editor.setText("SELECT count(*) AS row_count\nFROM " + SqlText.spell(table.name()));
    remember(services, changed);
    editor.onEdit(_ -> typing.playFromStart());
    editor.focusWithinProperty().subscribe(this::learnNames);
    typing.setOnFinished(_ -> changed.run());
    status.textProperty().bind(rows.status());

    Label help =
        Parts.paragraph(table.name() + " stands for the snapshot on the slider.", "muted", "fine");
    ScrollPane side =
        Parts.rigid(new ScrollPane(Parts.styled(new VBox(editor, help), "query-side")));
    side.getStyleClass().add("query-scroll");
    side.setFitToWidth(true);
    side.setPrefWidth(EDITOR_WIDTH);
    HBox both = Parts.growing(new HBox(side, rows));
    both.setMinHeight(0);
    getChildren().setAll(both);
  }

  @Override
  void show(Moment moment) {
    String text = editor.text();
    if (text.isBlank()) {
      rows.clear("Write a query over " + table.name() + ". It runs again as you drag the slider.");
      return;
    }
    rows.follow(
        (request, cancellation) ->
            TracedRows.of(
                moment
                    .travel()
                    .query(
                        text,
                        moment.at().version(),
                        table.workspace().lake().view().on(moment.at().branch()),
                        request,
                        cancellation)),
        "The query gives no rows at this snapshot.");
  }

  /** Keeps the text for the next time that this table is opened. */
  private void remember(Services services, Runnable changed) {
    Path file =
        services.folders().state(table.workspace().project().folder(), "pinned-" + table.name());
    StoredValues store =
        new StoredValues(
            file, services.disk(), failure -> services.prompts().tell(failure.getMessage()));
    editor.onEdit(text -> store.write(Map.of(TEXT, text)));
    services
        .disk()
        .start(
            () -> Optional.ofNullable(StoredValues.read(file).get(TEXT)),
            text ->
                text.ifPresent(
                    stored -> {
                      editor.setText(stored);
                      if (getScene() != null) {
                        changed.run();
                      }
                    }),
            _ -> {});
  }

  private void learnNames() {
    table
        .viewpoint()
        .get()
        .ifPresent(
            at ->
                naming.start(
                    Duration.ZERO,
                    _ -> {
                      List<Column> columns = at.lake().scan(table.name(), at.version()).columns();
                      return new SqlScope(
                          List.of(
                              new Input(
                                  table.name().name(), columns, Edge.BOUNDED, Optional.empty())),
                          Map.of(),
                          table.workspace().functions(),
                          at.lake().tables());
                    },
                    found -> scope = found,
                    _ -> {}));
  }
}
