package dev.tarn.engine.table;

import java.time.Instant;

/**
 * One version of a table's metadata. Every change of a table writes another.
 *
 * @param path as recorded
 */
public record MetadataFile(String path, Instant writtenAt) {}
