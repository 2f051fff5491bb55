/** The nodes that check a run's tables before anybody sees them, and the rules they can have. */
@NullMarked
package dev.tarn.plugins.standard.quality;

import org.jspecify.annotations.NullMarked;
