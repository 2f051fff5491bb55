/** The window: its bars, tabs and commands, around the views of the other packages. */
@NullMarked
package dev.tarn.app.ide.window;

import org.jspecify.annotations.NullMarked;
