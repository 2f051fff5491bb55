package dev.tarn.engine.table;

import java.util.Map;

/**
 * A request to put rows into a branch of a table, leaving its columns and partitioning as they are.
 *
 * @param overwrites whether they replace the branch's rows
 * @param summary extra entries for the snapshot's summary
 */
public record Insertion(
    TableName table, String branch, boolean overwrites, Map<String, String> summary) {}
