/**
 * A table's rows at any point of its history, a page at a time and as text, for those who show
 * them.
 */
@NullMarked
package dev.tarn.engine.travel;

import org.jspecify.annotations.NullMarked;
