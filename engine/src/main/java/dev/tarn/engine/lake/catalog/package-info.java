/**
 * Which metadata file is current for each table, and loading it. A commit is one swap of these
 * pointers.
 */
@NullMarked
package dev.tarn.engine.lake.catalog;

import org.jspecify.annotations.NullMarked;
