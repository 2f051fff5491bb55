/** Main classes of the JVMs that are measured. Each answers requests, a line at a time. */
@NullMarked
package dev.tarn.benchmarks.worker;

import org.jspecify.annotations.NullMarked;
