package dev.tarn.app.ide.code;

import dev.tarn.app.ide.code.YamlModel.Located;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** A pipeline's text, kept in step with the canvas both ways. */
public final class YamlView extends BorderPane {
  private static final PseudoClass WARNING = PseudoClass.getPseudoClass("warning");

  private final PipelineEditor editor;
  private final YamlModel model;
  private final CodeText area = new CodeText();
  private final Label message = new Label();
  private final ObservableMap<Integer, Located> byLine = FXCollections.observableHashMap();
  private List<Located> problems = List.of();
  private boolean leading;
  private boolean stale = true;

  public YamlView(PipelineEditor editor) {
    this.editor = editor;
    model = new YamlModel(editor);
    getStyleClass().addAll("yaml-view", "code-page");
    getStylesheets().add(CodeText.styleSheet());
    area.setId("yaml-text");
    area.setAccessibleText("The pipeline as YAML");
    area.setParagraphGraphicFactory(this::gutter);
    message.getStyleClass().add("yaml-problem");
    message.setMaxWidth(Double.MAX_VALUE);
    message.setWrapText(true);
    message.setOnMouseClicked(_ -> problemInSight().ifPresent(found -> select(found.span())));
    setCenter(new VirtualizedScrollPane<>(area));
    setMinSize(0, 0);
    HistoryKeys.install(this, editor);
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::indent);
    area.onEdit(text -> lead(() -> model.edit(text)));
    area.addEventHandler(KeyEvent.ANY, _ -> followCaret());
    area.addEventHandler(MouseEvent.MOUSE_RELEASED, _ -> followCaret());
    area.addEventHandler(MouseEvent.MOUSE_PRESSED, _ -> editor.history().endStep());
    area.focusedProperty().subscribe(editor.history()::endStep);
    editor.document().subscribe(this::documentChanged);
    editor.plan().subscribe(this::repaintSoon);
    editor.selection().subscribe(this::selectionChanged);
    documentChanged();
  }

  /** Takes the focus and selects the text of a place. */
  public void reveal(Place place) {
    select(model.span(place));
    followCaret();
  }

  @Override
  public void requestFocus() {
    area.requestFocus();
  }

  /** Painting waits for the frame, so that a burst of changes costs one pass over the text. */
  @Override
  protected void layoutChildren() {
    if (stale) {
      stale = false;
      repaint();
    }
    super.layoutChildren();
  }

  private void documentChanged() {
    if (!leading) {
      double top = area.getEstimatedScrollY();
      area.follow(model.text());
      area.scrollYToPixel(top);
    }
    repaintSoon();
  }

  private void selectionChanged() {
    if (leading) {
      return;
    }
    editor
        .selection()
        .get()
        .node()
        .ifPresent(
            node -> {
              if (!model.nodeAt(area.getCaretPosition()).equals(Optional.of(node))) {
                area.moveTo(model.span(Place.of(node)).start());
              }
              scrollToCaret();
            });
  }

  private void followCaret() {
    model
        .nodeAt(area.getCaretPosition())
        .ifPresent(node -> lead(() -> editor.selection().set(Selection.of(node))));
    showMessage();
  }

  /** Changes the editor without following the change back. */
  private void lead(Runnable change) {
    leading = true;
    try {
      change.run();
    } finally {
      leading = false;
    }
  }

  private void select(Span span) {
    area.requestFocus();
    area.selectRange(span.end(), span.start());
    scrollToCaret();
  }

  private void scrollToCaret() {
    area.showParagraphAtTop(Math.max(0, area.getCurrentParagraph() - 3));
  }

  private void repaintSoon() {
    stale = true;
    requestLayout();
  }

  private void repaint() {
    problems = model.problems();
    List<Mark> marks = YamlMarks.in(area.getText());
    Map<Integer, Located> lines = new HashMap<>();
    for (Located found : problems) {
      marks.add(Mark.of(found.problem(), found.span()));
      lines.merge(found.line(), found, (first, next) -> first.problem().isError() ? first : next);
    }
    area.paint(marks);
    byLine.keySet().retainAll(lines.keySet());
    byLine.putAll(lines);
    showMessage();
  }

  private Optional<Located> problemInSight() {
    return Optional.ofNullable(byLine.get(area.getCurrentParagraph() + 1))
        .or(() -> problems.stream().findFirst());
  }

  private void showMessage() {
    Optional<Located> shown = problemInSight();
    setBottom(shown.isPresent() ? message : null);
    shown.ifPresent(
        found -> {
          String more = problems.size() > 1 ? "  (and " + (problems.size() - 1) + " more)" : "";
          message.setText("Line " + found.line() + ": " + found.problem().message() + more);
          message.pseudoClassStateChanged(WARNING, !found.problem().isError());
        });
  }

  private Node gutter(int index) {
    Label number = new Label(Integer.toString(index + 1));
    number.getStyleClass().add("line-number");
    number
        .graphicProperty()
        .bind(Bindings.valueAt(byLine, index + 1).map(found -> ProblemLine.icon(found.problem())));
    return number;
  }

  private void indent(KeyEvent key) {
    if (CodeText.isShortcut(key)) {
      return;
    }
    if (key.getCode() == KeyCode.ENTER) {
      String before = area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
      editor.history().endStep();
      area.replaceSelection("\n" + YamlMarks.indentAfter(before));
    } else if (key.getCode() != KeyCode.TAB) {
      return;
    } else {
      area.tab(key.isShiftDown());
    }
    area.requestFollowCaret();
    key.consume();
  }
}
