/**
 * Feeds that follow the lake: a table's changes commit by commit, and a topic's rows in their
 * order.
 */
@NullMarked
package dev.tarn.engine.stream.log;

import org.jspecify.annotations.NullMarked;
