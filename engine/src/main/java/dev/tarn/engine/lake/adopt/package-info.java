/** Takes other engines' tables and Parquet files into the lake, where they lie. */
@NullMarked
package dev.tarn.engine.lake.adopt;

import org.jspecify.annotations.NullMarked;
