package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import java.util.List;

/** What has been learnt of the files that a stream watches. Each format has its kind. Immutable. */
interface Knowledge {
  /** Empty if nothing tells them yet. */
  List<Column> columns();

  /** Whether it comes from rows, and not only from settings and headers. */
  boolean isFromRows();

  default List<Findings.Doubt> doubts() {
    return List.of();
  }

  /** A record for {@link Jottings}. Its form is part of the stored format. */
  Object kept();

  /** What was kept, under the same settings as this. */
  Knowledge recall(String kept);

  /**
   * This, and what the first rows of some files add.
   *
   * @param isHasty whether to go by last lines that may be half written
   */
  Knowledge sampling(List<InputFile> files, boolean isHasty, Session session);

  /** Starts a run. */
  Harvester open(Harvester.Job job);
}
