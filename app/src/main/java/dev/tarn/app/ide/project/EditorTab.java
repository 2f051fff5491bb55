package dev.tarn.app.ide.project;

import javafx.beans.value.ObservableValue;

/** Something that is open in a tab. */
public sealed interface EditorTab permits OpenPipeline, OpenTable, ToolTab {
  String title();

  /** A few words on it for the status bar. */
  ObservableValue<String> summary();

  /** Stops its background work, once its tab has closed. */
  void dispose();
}
