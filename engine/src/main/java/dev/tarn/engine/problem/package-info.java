/** How things go wrong: mistakes found by checking, failures while running, and cancellation. */
@NullMarked
package dev.tarn.engine.problem;

import org.jspecify.annotations.NullMarked;
