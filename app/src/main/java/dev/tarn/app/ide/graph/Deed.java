package dev.tarn.app.ide.graph;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.visualizer.history.History;
import java.util.List;
import java.util.Optional;

/** A change of the lake that can be seen before it is made. Neither runs on the UI thread. */
interface Deed {
  /** What a preview finds. */
  sealed interface Outlook {}

  /** It can be done, and would leave this history. */
  record Possible(String sentence, History then) implements Outlook {}

  /** It cannot be done. */
  record Impossible(String reason) implements Outlook {}

  /** It cannot be done because of these rows, except in one of these ways. */
  record Disputed(String reason, String rows, List<Way> ways) implements Outlook {}

  /** Another deed to the same end. */
  record Way(String label, Deed deed) {}

  /** What happened, and what takes it back if anything can. */
  record Done(String sentence, Optional<RefOperation> undo) {}

  Outlook preview(History now, Cancellation cancellation);

  Done apply(Cancellation cancellation);
}
