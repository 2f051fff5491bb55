/** What follows a table's slider: its changes, rows, schema, a pinned query and a key's history. */
@NullMarked
package dev.tarn.app.ide.travel;

import org.jspecify.annotations.NullMarked;
