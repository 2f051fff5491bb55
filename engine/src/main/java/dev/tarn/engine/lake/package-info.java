/**
 * The project's Iceberg tables: reading any version of them, and changing several in one commit.
 */
@NullMarked
package dev.tarn.engine.lake;

import org.jspecify.annotations.NullMarked;
