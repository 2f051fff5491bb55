package dev.tarn.engine.flow;

import dev.tarn.engine.table.TableCommits;
import dev.tarn.engine.table.TableName;
import java.util.Optional;

/** The lake as it is at each call, for the feeds that follow its tables. */
public interface LakeReader {
  /** A table as it is now; empty if the run's branch has none of that name. */
  Optional<TableCommits> pin(TableName table);
}
