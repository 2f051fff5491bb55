/**
 * The benchmark command. Its jobs are in {@code job}, what they measure with is in {@code lab}, and
 * {@code worker} holds the other end of each process that is measured.
 */
@NullMarked
package dev.tarn.benchmarks;

import org.jspecify.annotations.NullMarked;
