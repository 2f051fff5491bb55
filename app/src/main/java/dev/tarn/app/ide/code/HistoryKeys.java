package dev.tarn.app.ide.code;

import dev.tarn.app.ide.editor.PipelineEditor;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Sends the keys for undo and redo to a pipeline's one history. */
public final class HistoryKeys {
  private HistoryKeys() {}

  /** Takes the keys from every control inside {@code view}. */
  public static void install(Node view, PipelineEditor editor) {
    view.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          // Windows reports AltGr, which types letters, as Ctrl with Alt.
          if (!key.isShortcutDown() || key.isAltDown()) {
            return;
          }
          if (key.getCode() == KeyCode.Z && !key.isShiftDown()) {
            editor.undo();
            key.consume();
          } else if (key.getCode() == KeyCode.Z || key.getCode() == KeyCode.Y) {
            editor.redo();
            key.consume();
          }
        });
  }
}
