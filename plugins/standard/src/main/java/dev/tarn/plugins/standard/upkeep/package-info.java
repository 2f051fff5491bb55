/** The nodes that maintain a table, once the run has committed. */
@NullMarked
package dev.tarn.plugins.standard.upkeep;

import org.jspecify.annotations.NullMarked;
