/** DuckDB, embedded: databases, cancellable sessions and errors that know their position. */
@NullMarked
package dev.tarn.engine.compute;

import org.jspecify.annotations.NullMarked;
