/**
 * Turns the compiled modules and their libraries into a distribution that {@code java} can start,
 * and keeps a checkout's distribution in step with its sources.
 */
@NullMarked
package dev.tarn.installer;

import org.jspecify.annotations.NullMarked;
