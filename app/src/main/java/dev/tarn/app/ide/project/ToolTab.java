package dev.tarn.app.ide.project;

/** What is open in a tab that is neither a pipeline nor a table. The window knows its view. */
public non-sealed interface ToolTab extends EditorTab {
  /** One line that tells it from all other tabs, and by which it is opened again next time. */
  String key();

  /** The name of its icon. */
  String icon();
}
