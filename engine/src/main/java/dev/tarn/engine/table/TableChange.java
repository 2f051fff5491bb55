package dev.tarn.engine.table;

/** What a commit did to one table. */
public record TableChange(
    TableName table, TableWrite.Mode mode, long snapshot, long rows, int files) {}
