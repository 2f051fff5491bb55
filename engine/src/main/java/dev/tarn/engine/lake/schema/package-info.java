/**
 * How DuckDB's types and a write's request become an Iceberg schema, partition spec and properties,
 * and the SQL that converts values. Nothing here touches a file.
 */
@NullMarked
package dev.tarn.engine.lake.schema;

import org.jspecify.annotations.NullMarked;
