/** The file map and query planning, as pictures in a table's tab. */
@NullMarked
package dev.tarn.app.ide.files;

import org.jspecify.annotations.NullMarked;
