package dev.tarn.engine.table;

/**
 * A request to put rows into a branch of a table, leaving its columns and partitioning as they are.
 *
 * @param overwrites whether they replace the branch's rows
 */
public record Insertion(TableName table, String branch, boolean overwrites) {}
