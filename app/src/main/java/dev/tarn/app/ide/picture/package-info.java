/** What the IDE adds to any scene: exporting it. */
@NullMarked
package dev.tarn.app.ide.picture;

import org.jspecify.annotations.NullMarked;
