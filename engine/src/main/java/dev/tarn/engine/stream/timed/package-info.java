/**
 * Joins that go by event time, and the parts that they share with patterns: telling late rows from
 * those on time, and remembering rows until the watermark has passed them.
 */
@NullMarked
package dev.tarn.engine.stream.timed;

import org.jspecify.annotations.NullMarked;
