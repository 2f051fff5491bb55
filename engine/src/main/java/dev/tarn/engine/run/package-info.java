/** The run loop: fuses a plan into stages, steps them, and commits what the sinks staged. */
@NullMarked
package dev.tarn.engine.run;

import org.jspecify.annotations.NullMarked;
