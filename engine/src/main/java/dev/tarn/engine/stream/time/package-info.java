/**
 * Event time at a stream's sources: the settings that they share, and the watermark that follows
 * from their rows.
 */
@NullMarked
package dev.tarn.engine.stream.time;

import org.jspecify.annotations.NullMarked;
