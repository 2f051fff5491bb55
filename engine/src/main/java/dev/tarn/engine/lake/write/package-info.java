/**
 * From a query to data files with their partitions and statistics, and from those to a table's next
 * metadata file.
 */
@NullMarked
package dev.tarn.engine.lake.write;

import org.jspecify.annotations.NullMarked;
