/** The screen that shows while no project is open. */
@NullMarked
package dev.tarn.app.ide.welcome;

import org.jspecify.annotations.NullMarked;
