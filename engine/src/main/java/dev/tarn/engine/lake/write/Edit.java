package dev.tarn.engine.lake.write;

/** One change of one table, which a transaction has staged. */
@FunctionalInterface
public interface Edit {
  /**
   * Makes the change. If another writer commits first, all of the transaction's edits are applied
   * again, in order, to a draft of what that writer left. An edit that is then no longer right
   * throws {@link Draft#conflict}; any other refusal is also reported as a conflict.
   */
  void applyTo(Draft draft);
}
