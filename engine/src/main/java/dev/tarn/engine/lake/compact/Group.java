package dev.tarn.engine.lake.compact;

import dev.tarn.engine.lake.scan.PlannedFile;
import java.util.List;

/**
 * Data files that are rewritten together.
 *
 * @param files oldest first; all of one partition, unless the group repartitions
 * @param outputs how many files they become, if they all stay in one partition
 * @param bytes the size that their live rows are expected to take
 * @param repartitions whether they are from another partitioning than the new files
 */
record Group(List<PlannedFile> files, int outputs, long bytes, boolean repartitions) {
  long rows() {
    return files.stream().mapToLong(file -> file.data().recordCount()).sum();
  }
}
