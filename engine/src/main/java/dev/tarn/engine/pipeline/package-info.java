/** A pipeline as immutable values, and the YAML document that is its text. */
@NullMarked
package dev.tarn.engine.pipeline;

import org.jspecify.annotations.NullMarked;
