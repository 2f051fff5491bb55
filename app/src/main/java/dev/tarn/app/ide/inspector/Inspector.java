package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.code.HistoryKeys;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.problem.Place;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;

/** Shows and edits what is selected. Changes apply as they are typed. */
public final class Inspector extends BorderPane {
  private static final double WIDTH = 290;

  private final PipelineEditor editor;
  private final Vocabulary vocabulary;
  private final ScrollPane scroller = new ScrollPane();
  private final Label locked =
      Forms.note("The pipeline's text has an error. Mend it in the YAML view to go on.");
  private Form form;

  public Inspector(PipelineEditor editor) {
    this.editor = editor;
    vocabulary = new Vocabulary(editor);
    getStyleClass().add("inspector");
    getStylesheets().add(Theme.resource(Inspector.class, "inspector.css"));
    setPrefWidth(WIDTH);
    setMinHeight(0);
    locked.getStyleClass().add("locked");
    locked.setMaxWidth(Double.MAX_VALUE);
    scroller.setFitToWidth(true);
    scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    setCenter(scroller);
    HistoryKeys.install(this, editor);
    form = open();
    editor.selection().subscribe(this::refresh);
    editor.document().subscribe(this::refresh);
    editor.plan().subscribe(this::refresh);
    refresh();
  }

  /** Puts the caret in the first setting that is still needed, or else in the first of all. */
  public void focusFirstField() {
    withFocusInSight(form::focusFirstField);
  }

  /** Selects a place's node, and the characters that it names in their field. */
  public void reveal(Place place) {
    if (place instanceof Place.InNode inNode && editor.pipeline().node(inNode.node()).isPresent()) {
      editor.selection().set(Selection.of(inNode.node()));
      if (form instanceof NodeForm node) {
        withFocusInSight(() -> node.reveal(inNode));
      }
    }
  }

  private void refresh() {
    if (!form.isCurrent()) {
      // Typing in the YAML view changes the selection too, and that is still one step.
      if (isFocusWithin()) {
        editor.history().endStep();
      }
      form = open();
    }
    form.refresh();
    boolean editable = editor.document().get().isEditable();
    setTop(editable ? null : locked);
    scroller.setDisable(!editable);
  }

  private Form open() {
    Selection selection = editor.selection().get();
    Optional<PipelineNode> node = selection.node().flatMap(editor.pipeline()::node);
    Form next;
    if (node.isPresent()) {
      next = new NodeForm(editor, vocabulary, node.get());
    } else {
      next = selection.equals(Selection.none()) ? new PipelineForm(editor) : new GroupForm(editor);
    }
    next.view().getStyleClass().add("form");
    scroller.setContent(next.view());
    scroller.setVvalue(0);
    return next;
  }

  private void withFocusInSight(Runnable focus) {
    if (getScene() == null) {
      return;
    }
    // A new form is not in the scene until its scroll pane has a skin.
    applyCss();
    focus.run();
    layout();
    Node owner = getScene().getFocusOwner();
    double hidden = form.view().getHeight() - scroller.getViewportBounds().getHeight();
    if (owner != null && hidden > 0) {
      double y = form.view().sceneToLocal(owner.localToScene(0, 0)).getY();
      scroller.setVvalue(Math.clamp((y - scroller.getHeight() / 2) / hidden, 0, 1));
    }
  }
}
