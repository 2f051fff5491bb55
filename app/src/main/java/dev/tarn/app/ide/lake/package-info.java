/** The lake's branches and tags in the window: the picker, and the dialogs that it opens. */
@NullMarked
package dev.tarn.app.ide.lake;

import org.jspecify.annotations.NullMarked;
