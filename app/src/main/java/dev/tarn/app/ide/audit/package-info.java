/** Staged runs in the window: their reports and failing rows, mending, publishing, discarding. */
@NullMarked
package dev.tarn.app.ide.audit;

import org.jspecify.annotations.NullMarked;
