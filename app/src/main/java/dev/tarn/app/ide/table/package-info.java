/** The tab that shows a table's history, and any snapshot's rows. */
@NullMarked
package dev.tarn.app.ide.table;

import org.jspecify.annotations.NullMarked;
