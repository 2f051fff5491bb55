package dev.tarn.engine.lake.branch;

import java.util.Optional;
import org.apache.iceberg.Snapshot;

/** The rows that two branches had in common before each made changes of its own. */
sealed interface Base {
  /** Those of a snapshot; none if the branches share no history. */
  record At(Optional<Snapshot> snapshot) implements Base {}

  /** Both branches have merged two lines, so they start from what those two give when merged. */
  record Joined(Base one, Snapshot other, Base base) implements Base {}

  /** Both have also made the change that one snapshot made, which must count once. */
  record Shared(Base base, Snapshot change) implements Base {}

  /** The snapshot that these rows are reckoned from. */
  default Optional<Snapshot> anchor() {
    return switch (this) {
      case At at -> at.snapshot();
      case Joined joined -> joined.one().anchor();
      case Shared shared -> shared.base().anchor();
    };
  }
}
