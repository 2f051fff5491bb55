/**
 * Writes the tables that are topics: gives rows their partitions and offsets, and removes those
 * that retention or a later row of their key has outdated.
 */
@NullMarked
package dev.tarn.engine.lake.topic;

import org.jspecify.annotations.NullMarked;
