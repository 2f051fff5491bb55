/**
 * Finds sequences of rows, for each key and in the order of event time. DuckDB follows all attempts
 * at once, with a join for each row of the sequence.
 */
@NullMarked
package dev.tarn.engine.stream.pattern;

import org.jspecify.annotations.NullMarked;
