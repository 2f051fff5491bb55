/** Aggregates as partial results that can be combined, for windows and for views alike. */
@NullMarked
package dev.tarn.engine.stream.partial;

import org.jspecify.annotations.NullMarked;
