/** Spark with Iceberg as a peer, in a JVM of its own. */
@NullMarked
package dev.tarn.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
