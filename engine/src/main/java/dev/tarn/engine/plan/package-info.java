/** The planner: checks a pipeline's wiring, settings, names and types without running it. */
@NullMarked
package dev.tarn.engine.plan;

import org.jspecify.annotations.NullMarked;
