package dev.tarn.app.ide.inspector;

import javafx.scene.layout.Region;

/** What the inspector shows for one selection. */
interface Form {
  Region view();

  /** Whether this form still suits the selection. */
  boolean isCurrent();

  /** Follows the document and the plan. */
  void refresh();

  void focusFirstField();
}
