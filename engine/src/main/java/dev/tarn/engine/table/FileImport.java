package dev.tarn.engine.table;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Parquet files to append to a table without copying them.
 *
 * @param source a file, or a folder with files at any depth; absolute and normalised
 * @param partitions the values that files' partition columns must have to be taken; empty is NULL
 * @param refusesDuplicates whether a file that the table has already is an error
 */
public record FileImport(
    TableName table,
    Path source,
    Map<String, Optional<String>> partitions,
    boolean refusesDuplicates) {
  /** How many files were added, and to how many partitions. */
  public record Added(long files, long partitions) {}
}
