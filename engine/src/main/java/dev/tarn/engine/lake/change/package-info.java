/**
 * Changing the rows that a table already has: MERGE, UPDATE, DELETE, upserts and replaced
 * partitions. Each comes down to removing some rows and adding others, which is written as the
 * table's properties choose and checked against what others have committed meanwhile.
 */
@NullMarked
package dev.tarn.engine.lake.change;

import org.jspecify.annotations.NullMarked;
