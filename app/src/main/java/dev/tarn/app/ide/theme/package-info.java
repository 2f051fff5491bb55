/** Colours, fonts, icons and motion. Colours are named in style sheets, never in Java. */
@NullMarked
package dev.tarn.app.ide.theme;

import org.jspecify.annotations.NullMarked;
