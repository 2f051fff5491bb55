/** The SQL console: its text, its runs and their history, and the views of them. */
@NullMarked
package dev.tarn.app.ide.console;

import org.jspecify.annotations.NullMarked;
