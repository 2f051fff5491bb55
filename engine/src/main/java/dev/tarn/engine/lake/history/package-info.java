/**
 * What became of rows: a table's key, updates told from deletes and inserts, change logs and blame.
 */
@NullMarked
package dev.tarn.engine.lake.history;

import org.jspecify.annotations.NullMarked;
