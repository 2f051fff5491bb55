/**
 * What a run did, as a bounded list of events. Counts, reports and pictures are all computed from
 * it.
 */
@NullMarked
package dev.tarn.engine.trace;

import org.jspecify.annotations.NullMarked;
