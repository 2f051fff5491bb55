/**
 * Maintenance that reads no rows: rewriting manifests, expiring snapshots, removing orphans,
 * relocating, and judging a table's health.
 */
@NullMarked
package dev.tarn.engine.lake.upkeep;

import org.jspecify.annotations.NullMarked;
