package dev.tarn.app.ide.code;

import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;
import javafx.stage.Screen;

/** The list that opens under a field. It never takes the focus: the field steers it. */
final class SuggestionList {
  private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
  private static final int ROWS = 8;

  private final Popup popup = new Popup();
  private final VBox box = new VBox();
  private final BiConsumer<Span, Suggestion> accept;
  private Completion completion = Completion.NONE;
  private int chosen = -1;
  private int first;

  SuggestionList(BiConsumer<Span, Suggestion> accept) {
    this.accept = accept;
    box.getStyleClass().add("suggestions");
    box.getStylesheets().add(CodeText.styleSheet());
    box.setOnScroll(scroll -> scrollTo(first - (int) Math.signum(scroll.getDeltaY())));
    popup.getContent().add(box);
    popup.setAutoHide(true);
    popup.setHideOnEscape(false);
    popup.setConsumeAutoHidingEvents(false);
    popup.setAutoFix(false);
  }

  void onClose(Runnable action) {
    popup.setOnHidden(_ -> action.run());
  }

  boolean isOpen() {
    return popup.isShowing();
  }

  /** Opens below {@code line}, which is in screen coordinates, or above it if there is no room. */
  void open(Completion next, Node owner, Bounds line) {
    completion = next;
    if (next.suggestions().isEmpty()) {
      close();
      return;
    }
    chosen = next.confident() ? 0 : -1;
    box.setPrefWidth(Math.max(240, line.getWidth()));
    scrollTo(0);
    boolean fitsBelow =
        Screen.getScreensForRectangle(line.getMinX(), line.getMaxY(), 1, 1).stream()
            .anyMatch(screen -> screen.getVisualBounds().getMaxY() - line.getMaxY() > 300);
    popup.setAnchorLocation(
        fitsBelow
            ? PopupWindow.AnchorLocation.CONTENT_TOP_LEFT
            : PopupWindow.AnchorLocation.CONTENT_BOTTOM_LEFT);
    popup.show(
        owner,
        line.getMaxX() - box.getPrefWidth(),
        fitsBelow ? line.getMaxY() + 3 : line.getMinY() - 3);
  }

  void close() {
    popup.hide();
  }

  /** Acts on a key if the list is open and has a use for it, and says whether it did. */
  boolean steer(KeyCode code) {
    if (!isOpen()) {
      return false;
    }
    switch (code) {
      case UP -> move(-1);
      case DOWN -> move(1);
      case PAGE_UP -> move(-ROWS);
      case PAGE_DOWN -> move(ROWS);
      case ESCAPE -> close();
      case ENTER, TAB -> {
        return acceptChosen();
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  static boolean isCalledBy(KeyEvent key) {
    return key.getCode() == KeyCode.SPACE && key.isControlDown();
  }

  /** Whether a typed key adds a character to the text. */
  static boolean types(KeyEvent key) {
    boolean command = key.isMetaDown() || (key.isControlDown() && !key.isAltDown());
    return !command
        && key.getCharacter().chars().anyMatch(letter -> !Character.isISOControl(letter));
  }

  /** Whether a pressed key makes the suggestions for the word at the caret useless. */
  static boolean leavesWord(KeyEvent key) {
    return key.getCode().isNavigationKey()
        || key.getCode() == KeyCode.DELETE
        || (key.isShortcutDown() && !key.getCode().isModifierKey());
  }

  private void move(int by) {
    chosen = Math.clamp(chosen + by, 0, completion.suggestions().size() - 1);
    scrollTo(Math.clamp(first, chosen - ROWS + 1, chosen));
  }

  /** Closes, and takes the chosen suggestion. False if none was chosen. */
  private boolean acceptChosen() {
    boolean any = isOpen() && chosen >= 0;
    close();
    if (any) {
      accept.accept(completion.replaces(), completion.suggestions().get(chosen));
    }
    return any;
  }

  private void scrollTo(int index) {
    List<Suggestion> all = completion.suggestions();
    first = Math.clamp(index, 0, Math.max(0, all.size() - ROWS));
    int end = Math.min(all.size(), first + ROWS);
    box.getChildren().setAll(IntStream.range(first, end).mapToObj(this::row).toList());
    String help = chosen < 0 ? "" : all.get(chosen).help();
    if (help.isEmpty() && end < all.size()) {
      help = (all.size() - end) + " more. Type to narrow them.";
    }
    if (!help.isEmpty()) {
      Label footer = new Label(help);
      footer.getStyleClass().add("help");
      box.getChildren().add(footer);
    }
  }

  private Node row(int index) {
    Suggestion suggestion = completion.suggestions().get(index);
    DetailRow row = new DetailRow(suggestion.label(), suggestion.detail());
    row.getStyleClass().add("suggestion");
    row.pseudoClassStateChanged(CHOSEN, index == chosen);
    row.setOnMousePressed(
        _ -> {
          chosen = index;
          acceptChosen();
        });
    return row;
  }
}
