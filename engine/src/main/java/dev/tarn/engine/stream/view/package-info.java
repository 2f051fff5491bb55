/** Operators that keep a query's result current, and emit each step's net changes. */
@NullMarked
package dev.tarn.engine.stream.view;

import org.jspecify.annotations.NullMarked;
