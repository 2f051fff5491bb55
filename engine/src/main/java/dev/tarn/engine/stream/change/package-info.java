/** From a changing stream to plain rows that tell of its changes, and back. */
@NullMarked
package dev.tarn.engine.stream.change;

import org.jspecify.annotations.NullMarked;
