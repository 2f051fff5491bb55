/** The program's entry point. */
@NullMarked
package dev.tarn.app;

import org.jspecify.annotations.NullMarked;
