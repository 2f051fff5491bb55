/**
 * The SQL front end. Tarn's grammar finds statements, parameters and time travel; DuckDB's own
 * parser gives the syntax tree of what lies between.
 */
@NullMarked
package dev.tarn.engine.sql;

import org.jspecify.annotations.NullMarked;
