package dev.tarn.app.ide.graph;

import dev.tarn.visualizer.history.History;
import java.util.OptionalLong;
import javafx.beans.value.ObservableValue;

/** What a graph shows, a table or the lake, and the commits that are picked in it. */
interface Subject {
  /** Such as "shop.orders" or "lake". */
  String name();

  ObservableValue<History> history();

  /** Why the history is {@link History#NONE}, in words fit to show. */
  ObservableValue<String> absence();

  /** The branch that is checked out. */
  ObservableValue<String> branch();

  ObservableValue<OptionalLong> chosen();

  ObservableValue<OptionalLong> compared();

  void choose(long snapshot);

  void compare(long snapshot);

  void stopComparing();

  /** Goes to the head of the branch that is checked out, and follows it. */
  void goToHead();

  /** Has something done when its tab closes. */
  void onClose(Runnable action);
}
