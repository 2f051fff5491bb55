/**
 * Made-up streams. A row is a function of the seed and its number, so neither the size of the steps
 * nor a restart changes it.
 */
@NullMarked
package dev.tarn.plugins.standard.generate;

import org.jspecify.annotations.NullMarked;
