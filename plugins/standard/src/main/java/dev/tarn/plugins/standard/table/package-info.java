/** The nodes that read and write lake tables. */
@NullMarked
package dev.tarn.plugins.standard.table;

import org.jspecify.annotations.NullMarked;
