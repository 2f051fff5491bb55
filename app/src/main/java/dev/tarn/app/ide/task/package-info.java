/** Work off the UI thread. */
@NullMarked
package dev.tarn.app.ide.task;

import org.jspecify.annotations.NullMarked;
