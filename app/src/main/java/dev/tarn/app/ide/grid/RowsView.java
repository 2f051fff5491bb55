package dev.tarn.app.ide.grid;

import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.travel.TracedRows;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/** Rows from any source, which the user can sort, scroll on through, select and copy. */
public final class RowsView extends StackPane {
  private static final TracedRows NONE = new TracedRows(List.of(), List.of(), false);
  private static final PseudoClass FAILED = PseudoClass.getPseudoClass("failed");

  private final RowsModel model;
  private final Grid grid;
  private final GridInput input;
  private String whenEmpty = "There are no rows.";
  private final Label message = new Label();
  private final Button retry = new Button("Try again");
  private final HBox progress = new HBox();
  private Function<String, List<Button>> remedies = _ -> List.of();

  /** Quick rows come without a flash of progress before them. */
  private final PauseTransition patience = new PauseTransition(javafx.util.Duration.millis(250));

  public RowsView(Background background) {
    model = new RowsModel(background);
    grid = new Grid(model);
    input = GridInput.install(grid);
    getStyleClass().add("rows-view");
    getStylesheets().add(Theme.resource(RowsView.class, "grid.css"));
    setMinSize(0, 0);
    message.getStyleClass().add("rows-message");
    message.setWrapText(true);
    retry.setOnAction(_ -> model.retry());
    progress.getStyleClass().add("rows-progress");
    progress.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    patience.setOnFinished(_ -> showProgress());
    getChildren().addAll(grid, message, progress);
    model.content().subscribe(content -> present(content));
    model.busy().subscribe(busy -> setBusy(busy));
  }

  /** Shows other rows. Those shown so far go at once. The source is called off the UI thread. */
  public void show(BiFunction<RowRequest, Cancellation, Rows> source) {
    model.show(source);
  }

  /** Shows rows that are all in memory. */
  public void show(Rows rows) {
    show((request, _) -> HeldRows.first(rows, request));
  }

  /**
   * Shows a newer state of the same rows. The old ones stay until it comes, and so does their order
   * if its column is among {@code columns}. Of very many columns, fewer rows are read at first.
   */
  public void refresh(BiFunction<RowRequest, Cancellation, Rows> source, List<Column> columns) {
    model.refresh(source, columns);
  }

  /**
   * Shows the rows of another moment. Those shown so far go at once, but the headers, the order and
   * the place stay, and only as many rows are read as fill the view.
   */
  public void follow(BiFunction<RowRequest, Cancellation, TracedRows> source, String ifEmpty) {
    follow(source, _ -> Optional.empty(), ifEmpty);
  }

  /** As above, but rows that are {@code known} already are shown before it returns. */
  public void follow(
      BiFunction<RowRequest, Cancellation, TracedRows> source,
      Function<RowRequest, Optional<TracedRows>> known,
      String ifEmpty) {
    whenEmpty = ifEmpty;
    model.follow(source, known, grid.rowsNeeded());
  }

  /** The rows that have come, if any. */
  public ObservableValue<Optional<TracedRows>> shown() {
    return model
        .content()
        .map(
            content ->
                content instanceof RowsModel.Loaded loaded
                    ? Optional.of(loaded.traced())
                    : Optional.empty());
  }

  /** Shows each row's commit beside it, or none. Call it again when their words change. */
  public void setCommits(Optional<Commits> commits) {
    grid.margin().setCommits(commits);
    grid.requestLayout();
  }

  /** Gives the cells of a column that have one of these values the pseudo-class of that name. */
  public void colour(String column, List<String> values) {
    grid.colour(column, values);
  }

  /** For rows whose order means something: a click on a header does not sort them. */
  public void keepOrder() {
    model.keepOrder();
  }

  /** Offers an action on a row, by its menu, a double click and Enter. It gets values by column. */
  public void onRow(String title, Consumer<Map<String, Optional<String>>> action) {
    input.onRow(title, action);
  }

  /** Does what {@link #onRow} set for the selected row, and says whether there is one. */
  public boolean openRow() {
    return input.openRow();
  }

  /** Shows a sentence in place of rows, and cancels those that are on their way. */
  public void clear(String whatToDoNext) {
    model.clear(whatToDoNext);
  }

  /** Says what to offer beside "Try again", given a failure's message. */
  public void setRemedies(Function<String, List<Button>> remedies) {
    this.remedies = remedies;
  }

  /** Such as "1,000+ rows · 23 ms"; empty while no rows are shown. */
  public ReadOnlyStringProperty status() {
    return model.status();
  }

  private void present(RowsModel.Content content) {
    boolean failed = content instanceof RowsModel.Failure;
    message.pseudoClassStateChanged(FAILED, failed);
    message.setGraphic(content instanceof RowsModel.Failure(String text) ? choices(text) : null);
    switch (content) {
      case RowsModel.Hint(String text) -> present(NONE, Optional.empty(), text);
      case RowsModel.Failure(String text) -> present(NONE, Optional.empty(), text);
      case RowsModel.Waiting _ -> {
        grid.setWaiting(true);
        message.setVisible(false);
      }
      case RowsModel.Loaded(TracedRows rows, var sort) ->
          present(rows, sort, rows.rows().isEmpty() ? whenEmpty : "");
    }
  }

  private void present(TracedRows rows, Optional<RowRequest.Sort> sort, String text) {
    grid.show(rows, sort);
    grid.setVisible(!rows.columns().isEmpty());
    message.setText(text);
    message.setVisible(!text.isEmpty());
  }

  private HBox choices(String failure) {
    HBox choices = new HBox(8);
    choices.setAlignment(Pos.CENTER);
    choices.getChildren().addAll(remedies.apply(failure));
    choices.getChildren().add(retry);
    return choices;
  }

  private void setBusy(boolean busy) {
    patience.stop();
    progress.setVisible(false);
    // The spinner would go on animating if it were only hidden.
    progress.getChildren().clear();
    if (busy) {
      patience.play();
    }
  }

  private void showProgress() {
    Hyperlink stop = new Hyperlink("Stop");
    stop.setOnAction(_ -> model.stop());
    progress.getChildren().setAll(new ProgressIndicator(), new Label("Reading rows…"), stop);
    progress.setVisible(true);
    message.setVisible(false);
  }
}
