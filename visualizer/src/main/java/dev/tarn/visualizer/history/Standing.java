package dev.tarn.visualizer.history;

/** What keeps a snapshot in its table's history. */
public enum Standing {
  /** It is the head of main, or an ancestor of that. */
  MAIN(""),
  /** Another branch has it. */
  BRANCH(""),
  /** It waits to be published. */
  STAGED("staged"),
  /** It was staged, and its audit failed. */
  FAILED("audit failed"),
  /** Only a tag has it. */
  TAGGED("kept by a tag"),
  /** Its changes were copied elsewhere, and its own branch has gone. */
  COPIED("copied, and on no branch now"),
  /** Main had it, and went back. */
  ROLLED_BACK("rolled back"),
  /** It was staged, and then thrown away. */
  DISCARDED("discarded"),
  /** Nothing leads to it, and main never had it. */
  ABANDONED("on no branch");

  private final String note;

  Standing(String note) {
    this.note = note;
  }

  /** A few words for it, or none if it is nothing to remark on. */
  public String note() {
    return note;
  }

  /** Whether no branch or tag leads to it, so that expiry may take it. */
  public boolean isLoose() {
    return this == COPIED || this == ROLLED_BACK || this == DISCARDED || this == ABANDONED;
  }
}
