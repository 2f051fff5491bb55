package dev.tarn.engine.travel;

import dev.tarn.engine.data.Counts;

/** How many rows were added, updated and removed. */
public record Tally(long added, long updated, long removed) {
  public static final Tally NONE = new Tally(0, 0, 0);

  public Tally plus(TracedRow.Fate fate, long rows) {
    return switch (fate) {
      case KEPT -> this;
      case ADDED -> new Tally(added + rows, updated, removed);
      case UPDATED -> new Tally(added, updated + rows, removed);
      case REMOVED -> new Tally(added, updated, removed + rows);
    };
  }

  /** Such as "2 added · 1 updated · 0 removed". */
  public String describe() {
    return "%s added · %s updated · %s removed"
        .formatted(Counts.grouped(added), Counts.grouped(updated), Counts.grouped(removed));
  }
}
