package dev.tarn.app.ide.code;

import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * A form's text field, with colours, underlined problems and suggestions. It wraps, and is as tall
 * as its text. Tab goes on to the next field.
 */
public final class CodeField extends Region {
  /** Suggestions open below a field up to this high, and at the caret in a taller one. */
  private static final double MOST_HEIGHT_LEFT_CLEAR = 80;

  private static final PseudoClass ERROR = PseudoClass.getPseudoClass("error");

  private final CodeText area = new CodeText();
  private final Label prompt = new Label();
  private final Text ruler = new Text();
  private final boolean isSql;
  private final Completer completer;
  private @Nullable SuggestionList suggestions;
  private List<Problem> problems = List.of();
  private int leastLines = 1;
  private Runnable onEnter = () -> area.requestFocusTraversal(TraversalDirection.NEXT);
  private Consumer<String> onAccept = _ -> {};

  private CodeField(boolean isSql, Completer completer) {
    this.isSql = isSql;
    this.completer = completer;
    getStyleClass().add("code-field");
    getStylesheets().add(CodeText.styleSheet());
    prompt.getStyleClass().add("prompt");
    prompt.setMouseTransparent(true);
    ruler.getStyleClass().add("ruler");
    ruler.setVisible(false);
    ruler.setManaged(false);
    area.setWrapText(true);
    area.setAccessibleRole(AccessibleRole.TEXT_FIELD);
    area.accessibleTextProperty().bind(accessibleTextProperty());
    getChildren().addAll(area, prompt, ruler);
    area.onEdit(_ -> repaint());
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::steer);
    area.addEventHandler(KeyEvent.KEY_PRESSED, this::afterKey);
    area.addEventHandler(KeyEvent.KEY_TYPED, this::afterTyping);
    area.focusedProperty().subscribe(this::closeSuggestions);
    // The area would keep the wheel to itself, although it never has anything to scroll.
    addEventFilter(
        ScrollEvent.SCROLL,
        scroll -> {
          scroll.consume();
          closeSuggestions();
          getParent().fireEvent(scroll.copyFor(getParent(), getParent()));
        });
    addEventFilter(MouseEvent.MOUSE_CLICKED, this::clicked);
  }

  /** A field for SQL, in which Enter starts a new line. */
  public static CodeField sql(Completer completer, int leastLines) {
    CodeField field = new CodeField(true, completer);
    field.leastLines = leastLines;
    return field;
  }

  /** A field for one value, which shows its suggestions on a click. */
  public static CodeField plain(Completer completer) {
    return new CodeField(false, completer);
  }

  public String text() {
    return area.getText();
  }

  /** Changes the text without telling the listeners of {@link #onEdit}. */
  public void setText(String text) {
    if (!text.equals(text())) {
      closeSuggestions();
      area.follow(text);
      repaint();
    }
  }

  public void setPrompt(String text) {
    prompt.setText(text);
  }

  /** Underlines the characters that these problems name. */
  public void setProblems(List<Problem> next) {
    problems = next;
    pseudoClassStateChanged(ERROR, next.stream().anyMatch(Problem::isError));
    repaint();
  }

  public void onEdit(Consumer<String> listener) {
    area.onEdit(listener);
  }

  /** Replaces what Enter does in a plain field, which is to go on to the next one. */
  public void onEnter(Runnable action) {
    onEnter = action;
  }

  /** Tells of the text after a suggestion was taken. */
  public void onAccept(Consumer<String> listener) {
    onAccept = listener;
  }

  public void onLeave(Runnable action) {
    area.focusedProperty()
        .addListener(
            (_, _, focused) -> {
              if (!focused) {
                action.run();
              }
            });
  }

  /** Takes the focus, and selects {@code span} or else puts the caret at the end. */
  public void focus(Optional<Span> span) {
    int length = area.getLength();
    Span selected = span.orElse(new Span(length, length));
    area.requestFocus();
    area.selectRange(Math.min(selected.start(), length), Math.min(selected.end(), length));
  }

  @Override
  public Orientation getContentBias() {
    return Orientation.HORIZONTAL;
  }

  @Override
  protected double computeMinWidth(double height) {
    return 0;
  }

  @Override
  protected double computePrefWidth(double height) {
    return 120;
  }

  @Override
  protected double computeMinHeight(double width) {
    return computePrefHeight(width);
  }

  @Override
  protected double computePrefHeight(double width) {
    ruler.setWrappingWidth(Math.max(0, width - snappedLeftInset() - snappedRightInset() - 1));
    double height = 0;
    for (int line = 0; line < Math.max(leastLines, area.getParagraphs().size()); line++) {
      ruler.setText(line < area.getParagraphs().size() ? area.getText(line) : "");
      height += snapSizeY(ruler.getLayoutBounds().getHeight());
    }
    return snappedTopInset() + height + snappedBottomInset();
  }

  @Override
  protected void layoutChildren() {
    double width = getWidth() - snappedLeftInset() - snappedRightInset();
    // The area reaches into the padding below, so that rounding never makes it scroll.
    area.resizeRelocate(
        snappedLeftInset(), snappedTopInset(), width, getHeight() - snappedTopInset() - 1);
    area.scrollYToPixel(0);
    prompt.resizeRelocate(snappedLeftInset(), snappedTopInset(), width, prompt.prefHeight(-1));
  }

  private void repaint() {
    String text = text();
    List<Mark> marks = new ArrayList<>(isSql ? Mark.inSql(text) : Mark.inText(text));
    for (Problem problem : problems) {
      if (problem.place() instanceof Place.InNode place) {
        place.span().ifPresent(span -> marks.add(Mark.of(problem, span)));
      }
    }
    area.paint(marks);
    prompt.setVisible(text.isEmpty());
    requestLayout();
  }

  private void steer(KeyEvent key) {
    KeyCode code = key.getCode();
    if (SuggestionList.isCalledBy(key)) {
      suggest(true);
    } else if (CodeText.isShortcut(key)) {
      return;
    } else if (code == KeyCode.TAB && key.isShiftDown()) {
      area.requestFocusTraversal(TraversalDirection.PREVIOUS);
    } else if (suggestions != null && suggestions.steer(code)) {
      key.consume();
      return;
    } else if (code == KeyCode.TAB) {
      area.requestFocusTraversal(TraversalDirection.NEXT);
    } else if (code == KeyCode.ENTER && !isSql) {
      onEnter.run();
    } else if (code == KeyCode.DOWN && !isSql) {
      suggest(true);
    } else {
      return;
    }
    key.consume();
  }

  private void afterKey(KeyEvent key) {
    boolean open = suggestions != null && suggestions.isOpen();
    if (key.getCode() == KeyCode.BACK_SPACE && (open || !isSql)) {
      suggest(false);
    } else if (SuggestionList.leavesWord(key)) {
      closeSuggestions();
    }
  }

  private void afterTyping(KeyEvent key) {
    if (SuggestionList.types(key)) {
      suggest(false);
    }
  }

  private void clicked(MouseEvent click) {
    if (click.getButton() != MouseButton.PRIMARY) {
      return;
    }
    area.requestFocus();
    if (isSql || !click.isStillSincePress()) {
      closeSuggestions();
    } else {
      open(completer.complete(text(), area.getCaretPosition(), true).doubtful());
    }
  }

  private void suggest(boolean asked) {
    open(completer.complete(text(), area.getCaretPosition(), asked));
  }

  private void open(Completion completion) {
    Bounds line = localToScreen(getLayoutBounds());
    if (line == null) {
      return;
    }
    if (suggestions == null) {
      suggestions = new SuggestionList(this::accept);
    }
    if (isSql && getHeight() > MOST_HEIGHT_LEFT_CLEAR && !completion.suggestions().isEmpty()) {
      getScene().getRoot().layout();
      Bounds caret = area.getCaretBounds().orElse(line);
      line = new BoundingBox(line.getMinX(), caret.getMinY(), line.getWidth(), caret.getHeight());
    }
    suggestions.open(completion, area, line);
  }

  private void accept(Span replaces, Suggestion suggestion) {
    area.accept(replaces, suggestion);
    onAccept.accept(text());
  }

  private void closeSuggestions() {
    if (suggestions != null) {
      suggestions.close();
    }
  }
}
