package dev.tarn.plugins.standard.file;

/** Rows that each end with a line, so that reading can stop and go on between any two. */
interface LineEntries extends Entries {
  /** The line after the entry that {@link #next} gave last. */
  long nextLine();

  /** Whether that entry is a reject only because the text ends inside its quotes. */
  default boolean isUnclosed() {
    return false;
  }
}
