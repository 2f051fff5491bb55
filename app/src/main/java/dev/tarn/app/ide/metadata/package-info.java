/** The metadata tree in a table's tab. */
@NullMarked
package dev.tarn.app.ide.metadata;

import org.jspecify.annotations.NullMarked;
