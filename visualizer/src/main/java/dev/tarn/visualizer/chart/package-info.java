/** A table's rows, bytes and files over its history. */
@NullMarked
package dev.tarn.visualizer.chart;

import org.jspecify.annotations.NullMarked;
