/** Flink, as a peer. */
@NullMarked
package dev.tarn.benchmarks.flink;

import org.jspecify.annotations.NullMarked;
