package dev.tarn.app.ide.code;

import dev.tarn.app.ide.code.Mark.Look;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.scene.control.IndexRange;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.fxmisc.richtext.util.UndoUtils;

/** A text area that shows text owned by something else, and so has no undo of its own. */
final class CodeText extends CodeArea {
  private static final List<Look> LOOKS = List.of(Look.values());
  private static final Map<Integer, List<String>> STYLE_CLASSES = new HashMap<>();

  private static final String INDENT = "  ";

  private boolean following;

  CodeText() {
    setUndoManager(UndoUtils.noOpUndoManager());
    getStyleClass().add("code-text");
    // The sheet that a CodeArea brings would override the font that its owner's sheet sets.
    getStylesheets().clear();
  }

  static String styleSheet() {
    return Theme.resource(CodeText.class, "code.css");
  }

  /** Whether a key is a command, and so not for the text. */
  static boolean isShortcut(KeyEvent key) {
    return key.isShortcutDown() || key.isControlDown() || key.isAltDown();
  }

  /** Tells of every change but those that {@link #follow} makes. */
  void onEdit(Consumer<String> listener) {
    textProperty()
        .addListener(
            (_, _, text) -> {
              if (!following) {
                listener.accept(text);
              }
            });
  }

  /** Takes on a text by replacing only what differs, so that the caret stays with its words. */
  void follow(String text) {
    String shown = new FileText(text).shown();
    if (shown.equals(getText())) {
      return;
    }
    TextChange change = TextChange.between(getText(), shown);
    Span old = change.replaces();
    int caret = getCaretPosition();
    int line = getCurrentParagraph();
    int column = getCaretColumn();
    following = true;
    try {
      replaceText(old.start(), old.end(), change.with());
      if (caret >= old.end() && (caret > 0 || isFocused())) {
        moveTo(caret - old.end() + old.start() + change.with().length());
      } else if (caret <= old.start()) {
        moveTo(caret);
      } else {
        int kept = Math.min(line, getParagraphs().size() - 1);
        moveTo(kept, Math.min(column, getParagraphLength(kept)));
      }
    } finally {
      following = false;
    }
  }

  /** Puts a suggestion in place of some text. */
  void accept(Span replaces, Suggestion suggestion) {
    String insert = suggestion.insert();
    boolean hasBracket = insert.endsWith("(") && getText().startsWith("(", replaces.end());
    replaceText(replaces.start(), replaces.end() + (hasBracket ? 1 : 0), insert);
  }

  /** Does what the Tab key does: indents, or with Shift takes indentation away. */
  void tab(boolean shift) {
    if (shift || getSelection().getLength() > 0) {
      changeLines(
          lines ->
              shift ? lines.replaceAll("(?m)^ {1,2}", "") : lines.replaceAll("(?m)^(?=.)", INDENT));
    } else {
      replaceSelection(INDENT);
    }
  }

  /** Rewrites the whole lines that the selection touches. */
  void changeLines(UnaryOperator<String> change) {
    IndexRange selected = getSelection();
    int start = getText().lastIndexOf('\n', selected.getStart() - 1) + 1;
    int lineEnd = getText().indexOf('\n', Math.max(selected.getStart(), selected.getEnd() - 1));
    int end = lineEnd < 0 ? getLength() : lineEnd;
    String lines = getText(start, end);
    String shifted = change.apply(lines);
    replaceText(start, end, shifted);
    if (selected.getLength() > 0) {
      selectRange(start, start + shifted.length());
    } else {
      moveTo(Math.max(start, selected.getStart() + shifted.length() - lines.length()));
    }
  }

  /** Draws the marks. Only lines that look different are touched, which keeps long texts quick. */
  void paint(List<Mark> marks) {
    int[] looks = new int[getLength()];
    for (Mark mark : marks) {
      int end = Math.min(mark.span().end(), looks.length);
      for (int index = mark.span().start(); index < end; index++) {
        looks[index] |= bit(mark.look());
      }
    }
    int start = 0;
    int staleFrom = -1;
    List<Span> stale = new ArrayList<>();
    for (var line : getParagraphs()) {
      int end = start + line.length();
      boolean same = end == start || spans(looks, start, end).equals(line.getStyleSpans());
      if (!same && staleFrom < 0) {
        staleFrom = start;
      } else if (same && staleFrom >= 0 && end > start) {
        stale.add(new Span(staleFrom, start - 1));
        staleFrom = -1;
      }
      start = end + 1;
    }
    if (staleFrom >= 0) {
      stale.add(new Span(staleFrom, looks.length));
    }
    stale.forEach(span -> setStyleSpans(span.start(), spans(looks, span.start(), span.end())));
  }

  private static StyleSpans<Collection<String>> spans(int[] looks, int start, int end) {
    StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
    int from = start;
    for (int index = start + 1; index <= end; index++) {
      if (index == end || looks[index] != looks[from]) {
        spans.add(STYLE_CLASSES.computeIfAbsent(looks[from], CodeText::styleClasses), index - from);
        from = index;
      }
    }
    return spans.create();
  }

  private static int bit(Look look) {
    return 1 << LOOKS.indexOf(look);
  }

  private static List<String> styleClasses(int looks) {
    return LOOKS.stream()
        .filter(look -> (looks & bit(look)) != 0)
        .map(look -> "code-" + look.name().toLowerCase(Locale.ROOT))
        .toList();
  }
}
