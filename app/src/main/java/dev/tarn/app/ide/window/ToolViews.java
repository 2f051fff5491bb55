package dev.tarn.app.ide.window;

import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.ToolTab;
import javafx.scene.Node;

/** Knows each kind of {@link ToolTab}: its view, and how to open it again in a later session. */
final class ToolViews {
  private ToolViews() {}

  static Node of(ToolTab tab, OpenProject project) {
    throw new IllegalArgumentException("No view for " + tab.key());
  }

  /** A kind that is not named here stays closed. */
  static void reopen(String key, OpenProject project) {}
}
