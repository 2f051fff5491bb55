/**
 * Streaming SQL. A query is compiled to the window, the changelog and the incremental views, which
 * run as the parts of one operator. What none of them can maintain is recomputed.
 */
@NullMarked
package dev.tarn.engine.stream.sql;

import org.jspecify.annotations.NullMarked;
