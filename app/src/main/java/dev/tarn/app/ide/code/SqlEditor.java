package dev.tarn.app.ide.code;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.query.ScriptCheck.Mistake;
import dev.tarn.engine.sql.ScriptText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import javafx.css.PseudoClass;
import javafx.geometry.BoundingBox;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.model.TwoDimensional;
import org.fxmisc.richtext.util.UndoUtils;

/** An editor for a script, with colours, suggestions, underlined mistakes and its own undo. */
public final class SqlEditor extends BorderPane {
  private static final double LIST_WIDTH = 360;
  private static final double MOST_MESSAGE_HEIGHT = 72;
  private static final PseudoClass TAKEN = PseudoClass.getPseudoClass("taken");

  private final CodeText area = new CodeText();
  private final Label message = new Label();
  private final Completer completer;
  private final SuggestionList suggestions = new SuggestionList(this::accept);
  private final ObservableMap<Integer, Mistake> byLine = FXCollections.observableHashMap();
  private final ObjectProperty<Span> takenLines = new SimpleObjectProperty<>(new Span(0, 0));
  private List<Mistake> mistakes = List.of();
  private List<Mistake> underlined = List.of();
  private boolean staleText = true;

  public SqlEditor(Completer completer, String placeholder) {
    this.completer = completer;
    getStyleClass().addAll("sql-editor", "code-page");
    getStylesheets().add(CodeText.styleSheet());
    area.setUndoManager(UndoUtils.plainTextUndoManager(area));
    area.setId("sql-text");
    area.setAccessibleText("SQL statements");
    area.setParagraphGraphicFactory(this::gutter);
    // The area's own placeholder goes when it has the focus, which it has from the start.
    Label hint = Parts.label(placeholder, "placeholder");
    hint.setMouseTransparent(true);
    hint.visibleProperty().bind(area.lengthProperty().map(length -> length == 0));
    StackPane.setAlignment(hint, Pos.TOP_LEFT);
    message.getStyleClass().add("yaml-problem");
    message.setMaxSize(Double.MAX_VALUE, MOST_MESSAGE_HEIGHT);
    message.setWrapText(true);
    message.setOnMouseClicked(_ -> mistakeInSight().ifPresent(found -> select(found.span())));
    setCenter(new StackPane(new VirtualizedScrollPane<>(area), hint));
    setMinSize(0, 0);

    area.textProperty().addListener((_, before, now) -> carryMistakes(before, now));
    area.selectionProperty().subscribe(this::requestLayout);
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::steer);
    area.addEventHandler(KeyEvent.KEY_PRESSED, this::afterKey);
    area.addEventHandler(KeyEvent.KEY_TYPED, this::afterTyping);
    area.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> suggestions.close());
    area.addEventFilter(ScrollEvent.SCROLL, _ -> suggestions.close());
    area.focusedProperty().subscribe(suggestions::close);
    suggestions.onClose(() -> setMistakes(mistakes));
  }

  /** Changes the text without telling the listeners of {@link #onEdit}. */
  public void setText(String text) {
    boolean wasEmpty = area.getLength() == 0;
    if (!text.equals(area.getText())) {
      area.getUndoManager().preventMerge();
      area.follow(text);
      if (wasEmpty) {
        area.getUndoManager().forgetHistory();
      }
    }
  }

  public void onEdit(Consumer<String> listener) {
    area.onEdit(listener);
  }

  /** Underlines mistakes, which then move with the text until their statements are edited. */
  public void setMistakes(List<Mistake> next) {
    mistakes = next;
    staleText = true;
    requestLayout();
  }

  /** The selection, which is empty at the caret if nothing is selected. */
  public Span selection() {
    return new Span(area.getSelection().getStart(), area.getSelection().getEnd());
  }

  /** Takes the focus, and selects a part of the text and shows it. */
  public void select(Span span) {
    area.requestFocus();
    int length = area.getLength();
    area.selectRange(Math.min(span.start(), length), Math.min(span.end(), length));
    area.requestFollowCaret();
  }

  public void undo() {
    area.undo();
  }

  public void redo() {
    area.redo();
  }

  public void closeSuggestions() {
    suggestions.close();
  }

  @Override
  public void requestFocus() {
    area.requestFocus();
  }

  /** Painting waits for the frame, so that a burst of changes costs one pass over the text. */
  @Override
  protected void layoutChildren() {
    if (staleText) {
      staleText = false;
      repaint();
    }
    takenLines.set(
        new ScriptText(area.getText())
            .toRun(selection())
            .map(span -> new Span(line(span.start()), line(span.end()) + 1))
            .orElse(new Span(0, 0)));
    Optional<Mistake> shown = mistakeInSight();
    setBottom(shown.isPresent() ? message : null);
    shown.ifPresent(
        found -> {
          String more = underlined.size() > 1 ? "  (and " + (underlined.size() - 1) + " more)" : "";
          message.setText(
              "Line " + (line(found.span().start()) + 1) + ": " + found.message() + more);
        });
    super.layoutChildren();
  }

  private void repaint() {
    List<Mark> marks = Mark.inScript(area.getText());
    Map<Integer, Mistake> lines = new HashMap<>();
    // A statement is not wrong while its next word is being chosen.
    underlined =
        mistakes.stream().filter(found -> !suggestions.isOpen() || !isAtCaret(found)).toList();
    for (Mistake mistake : underlined) {
      marks.add(new Mark(mistake.span(), Mark.Look.ERROR));
      lines.putIfAbsent(line(mistake.span().start()), mistake);
    }
    area.paint(marks);
    byLine.keySet().retainAll(lines.keySet());
    byLine.putAll(lines);
  }

  private void carryMistakes(String before, String now) {
    Span changed = TextChange.between(before, now).replaces();
    int growth = now.length() - before.length();
    setMistakes(
        mistakes.stream()
            .filter(
                old ->
                    old.statement().end() < changed.start()
                        || old.statement().start() > changed.end())
            .map(old -> old.statement().start() > changed.end() ? old.movedBy(growth) : old)
            .toList());
  }

  private Optional<Mistake> mistakeInSight() {
    return underlined.stream()
        .filter(this::isAtCaret)
        .findFirst()
        .or(() -> underlined.stream().findFirst());
  }

  private boolean isAtCaret(Mistake mistake) {
    int caret = area.getCaretPosition();
    return mistake.statement().start() <= caret && caret <= mistake.statement().end() + 1;
  }

  private int line(int index) {
    return area.offsetToPosition(Math.min(index, area.getLength()), TwoDimensional.Bias.Forward)
        .getMajor();
  }

  private Node gutter(int index) {
    Label number = Parts.label(Integer.toString(index + 1), "line-number");
    number.graphicProperty().bind(Bindings.valueAt(byLine, index).map(_ -> errorIcon()));
    takenLines
        .when(number.sceneProperty().isNotNull())
        .subscribe(
            lines ->
                number.pseudoClassStateChanged(
                    TAKEN, lines.start() <= index && index < lines.end()));
    return number;
  }

  private static Node errorIcon() {
    return Parts.styled(Icons.of("alert-circle"), "error-icon");
  }

  private void steer(KeyEvent key) {
    KeyCode code = key.getCode();
    if (SuggestionList.isCalledBy(key)) {
      suggest(true);

    } else if (CodeText.isShortcut(key)) {
      return;
    } else if (suggestions.steer(code)) {
      key.consume();
      return;
    } else if (code == KeyCode.ENTER) {
      String line = area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
      area.replaceSelection("\n" + line.substring(0, line.length() - line.stripLeading().length()));
    } else if (code == KeyCode.TAB) {
      area.tab(key.isShiftDown());
    } else {
      return;
    }
    area.requestFollowCaret();
    key.consume();
  }

  /** Turns the selected lines into comments, or back if they all are. */
  public void toggleComment() {
    area.changeLines(
        lines ->
            lines.lines().allMatch(line -> line.isBlank() || line.strip().startsWith("--"))
                ? lines.replaceAll("(?m)^(\\h*)-- ?", "$1")
                : lines.replaceAll("(?m)^(?=.)", "-- "));
  }

  private void afterKey(KeyEvent key) {
    if (key.getCode() == KeyCode.BACK_SPACE && suggestions.isOpen()) {
      suggest(false);
    } else if (SuggestionList.leavesWord(key)) {
      suggestions.close();
    }
  }

  private void afterTyping(KeyEvent key) {
    if (SuggestionList.types(key)) {
      suggest(false);
    }
  }

  private void accept(Span replaces, Suggestion suggestion) {
    area.accept(replaces, suggestion);
    if (suggestion.insert().endsWith("(") || suggestion.insert().endsWith("=> ")) {
      suggest(false);
    }
  }

  private void suggest(boolean asked) {
    Completion completion = completer.complete(area.getText(), area.getCaretPosition(), asked);
    if (completion.suggestions().isEmpty()) {
      suggestions.close();
      return;
    }
    getScene().getRoot().layout();
    area.getCaretBounds()
        .ifPresent(
            caret -> {
              double right = localToScreen(getLayoutBounds()).getMaxX();
              double left = Math.min(caret.getMinX() - 12, right - LIST_WIDTH);
              suggestions.open(
                  completion,
                  area,
                  new BoundingBox(left, caret.getMinY(), LIST_WIDTH, caret.getHeight()));
            });
  }
}
