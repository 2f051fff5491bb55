package dev.tarn.engine.table;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/** A change of where a table's branches and tags point. It writes no rows. */
public sealed interface RefChange {
  /** Takes the current branch back to one of its ancestors. */
  record RollBack(long snapshot) implements RefChange {}

  /** Takes it back to the newest of its ancestors that was committed by then. */
  record RollBackTo(Instant time) implements RefChange {}

  /** Points it at any snapshot, given by its id or by a branch or tag. */
  record SetCurrent(String idOrRef) implements RefChange {}

  /** Does to it what one snapshot did. */
  record CherryPick(long snapshot) implements RefChange {}

  /** Moves a branch, or a new one of that name, up to a branch or tag that descends from it. */
  record FastForward(String branch, String to) implements RefChange {}

  /**
   * Creates a branch or a tag, or moves one.
   *
   * @param snapshot empty for the head of the current branch
   */
  record Put(String name, boolean isBranch, OptionalLong snapshot, Retention retention)
      implements RefChange {}

  /** Drops a branch or a tag. Its snapshots stay. */
  record Drop(String name) implements RefChange {}

  /** What expiry is to keep. In a {@link Put}, whatever is empty stays as it was. */
  record Retention(
      Optional<Duration> refAge, Optional<Integer> snapshots, Optional<Duration> snapshotAge) {}
}
