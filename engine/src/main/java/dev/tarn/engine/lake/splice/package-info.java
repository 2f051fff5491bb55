/**
 * Writes Parquet page by page, where DuckDB would be wasteful: it lists position deletes, and joins
 * files and drops rows from them. Values are neither decoded nor hashed into dictionaries again,
 * and a row group that loses no row is copied as it is.
 */
@NullMarked
package dev.tarn.engine.lake.splice;

import org.jspecify.annotations.NullMarked;
