/** Small pieces that views are put together from. */
@NullMarked
package dev.tarn.app.ide.layout;

import org.jspecify.annotations.NullMarked;
