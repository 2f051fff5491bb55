package dev.tarn.app.ide.inspector;

import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;

/** The controls that edit one draft. */
interface ValueEditor {
  Node view();

  /** Puts the focus on the part that the rest of a {@link Place}'s path leads to. */
  void focus(List<String> path, Optional<Span> span);

  /** Gives the controls ids that start with {@code id}, and a name for screen readers. */
  void name(String id, String label);

  /** Follows a new plan. */
  default void refresh() {}
}
