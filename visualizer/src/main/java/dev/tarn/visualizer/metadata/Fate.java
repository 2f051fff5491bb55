package dev.tarn.visualizer.metadata;

/** What a commit did with a manifest or a file. */
public enum Fate {
  /** It is in the parent snapshot, and not in this one. */
  DROPPED,
  /** It is in both. */
  REUSED,
  /** The commit wrote it. */
  NEW
}
