/** A stream's checkpoints: what they hold, where they lie, and which one a run may start from. */
@NullMarked
package dev.tarn.engine.stream.checkpoint;

import org.jspecify.annotations.NullMarked;
