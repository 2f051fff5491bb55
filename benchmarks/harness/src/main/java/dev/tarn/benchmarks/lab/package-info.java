/** What jobs measure with: processes, repetitions, peak memory and the report. */
@NullMarked
package dev.tarn.benchmarks.lab;

import org.jspecify.annotations.NullMarked;
