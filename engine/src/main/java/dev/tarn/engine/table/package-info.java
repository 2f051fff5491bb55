/**
 * Plain values that describe lake tables and what to do with them. They hide the Iceberg library
 * from plug-ins, scenes and views.
 */
@NullMarked
package dev.tarn.engine.table;

import org.jspecify.annotations.NullMarked;
