package dev.tarn.app.ide.project;

import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.List;

/** What a project holds, each list in name order. */
public record Contents(List<Path> pipelines, List<TableName> tables, List<Path> dataFiles) {
  /** Whether the data folder may hold more files than are listed. */
  public boolean hasMoreDataFiles() {
    return dataFiles.size() >= Survey.MOST_DATA_FILES;
  }
}
