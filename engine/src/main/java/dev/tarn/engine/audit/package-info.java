/**
 * Write, audit, publish: a run's staging branch, checking its rules, moving the target to what was
 * audited, and the reports that let this be done again later.
 */
@NullMarked
package dev.tarn.engine.audit;

import org.jspecify.annotations.NullMarked;
