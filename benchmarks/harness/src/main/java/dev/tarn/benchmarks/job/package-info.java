/** The jobs and their data. A job says what each side does and what it must answer. */
@NullMarked
package dev.tarn.benchmarks.job;

import org.jspecify.annotations.NullMarked;
