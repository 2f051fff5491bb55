package dev.tarn.app.ide.files;

import dev.tarn.app.ide.code.CodeField;
import dev.tarn.app.ide.code.ProblemLine;
import dev.tarn.app.ide.code.SqlCompleter;
import dev.tarn.app.ide.code.SqlScope;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.query.TableCondition;
import dev.tarn.engine.sql.SqlFunction;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.workspace.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A condition on a table's rows, which is checked as it is typed. */
final class FilterField extends StackPane {
  private static final Duration TYPING = Duration.ofMillis(250);
  private static final Place.InNode PLACE = Place.of("filter");

  private final OpenTable table;
  private final CodeField field;
  private final VBox message = Parts.styled(new VBox(), "filter-problem");
  private final Latest checking;
  private final Latest naming;
  private final ReadOnlyObjectWrapper<RowFilter> filter =
      new ReadOnlyObjectWrapper<>(RowFilter.ANY);
  private List<Column> columns = List.of();
  private List<SqlFunction> functions = List.of();

  FilterField(OpenTable table, Background background) {
    this.table = table;
    checking = new Latest(background);
    naming = new Latest(background);
    field = CodeField.sql(new SqlCompleter(Syntax.CONDITION, this::scope), 1);
    field.setId("planning-filter");
    field.setAccessibleText("Filter");
    field.onEdit(_ -> check(TYPING));
    field
        .focusWithinProperty()
        .addListener(
            (_, _, _) ->
                naming.start(
                    Duration.ZERO,
                    _ -> table.workspace().functions(),
                    found -> functions = found,
                    _ -> {}));
    // A row measures a field's height at no more than its preferred width.
    field.setPrefWidth(Short.MAX_VALUE);
    getChildren().add(field);
    setMinWidth(0);
    message.setMaxHeight(USE_PREF_SIZE);
    message.setVisible(false);
    // Space, Home and the like would go on to the player.
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (!key.isShortcutDown() && !key.isAltDown() && !key.getCode().isFunctionKey()) {
            key.consume();
          }
        });
    table
        .info()
        .subscribe(
            info ->
                info.map(TableInfo::columns)
                    .filter(it -> !it.equals(columns))
                    .ifPresent(this::learn));
    table.onClose(checking::cancel);
  }

  /**
   * What the text lets a scan skip files by. While it is wrong, that of the last that was right.
   */
  ReadOnlyObjectProperty<RowFilter> filter() {
    return filter.getReadOnlyProperty();
  }

  /** Says what is wrong with the text, and is invisible while nothing is. */
  Node message() {
    return message;
  }

  @Override
  public void requestFocus() {
    field.focus(Optional.empty());
  }

  private void learn(List<Column> present) {
    columns = present;
    field.setPrompt(
        present.stream()
            .filter(column -> column.type().isNumber())
            .findFirst()
            .map(column -> "Type a filter, such as " + column.name() + " < 100")
            .orElse("Type a filter, as it would follow WHERE"));
    check(Duration.ZERO);
  }

  private SqlScope scope() {
    Input input = new Input(table.name().name(), columns, Edge.BOUNDED, Optional.empty());
    return new SqlScope(List.of(input), Map.of(), functions, List.of());
  }

  private void check(Duration delay) {
    String text = field.text();
    Workspace workspace = table.workspace().on(table.branch().getValue());
    checking.start(
        delay,
        cancellation ->
            text.isBlank()
                ? RowFilter.ANY
                : workspace.filter(new TableCondition(table.name(), text), cancellation),
        found -> {
          boolean helps = text.isBlank() || RowFilter.narrows(found);
          mark(
              helps
                  ? List.of()
                  : List.of(
                      Problem.warning(
                          PLACE, "This rules out no file. Compare a column with a constant.")));
          filter.set(found);
        },
        failure -> {
          Optional<Span> span =
              failure instanceof SqlMistake mistake ? mistake.span() : Optional.empty();
          mark(
              List.of(
                  Problem.error(
                      PLACE.at(span.orElse(new Span(0, text.length()))), failure.getMessage())));
        });
  }

  private void mark(List<Problem> problems) {
    field.setProblems(problems);
    message.getChildren().setAll(problems.stream().map(ProblemLine::new).toList());
    message.setVisible(!problems.isEmpty());
  }
}
