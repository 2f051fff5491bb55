package dev.tarn.engine.lake.scan;

import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;

/**
 * A data file, and the delete files that may remove rows of it.
 *
 * @param positionDeletes its one deletion vector, or else position delete files, which may cover
 *     other data files too
 */
public record PlannedFile(
    DataFile data, List<DeleteFile> positionDeletes, List<DeleteFile> equalityDeletes) {}
