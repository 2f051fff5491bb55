/**
 * What the parts of a stream agree on: the rows and watermarks of a step, the operators that turn
 * them into others, the feeds that they come from, and the state that a checkpoint keeps.
 */
@NullMarked
package dev.tarn.engine.flow;

import org.jspecify.annotations.NullMarked;
