/** The desktop IDE. This package starts it; each package below is one part of its window. */
@NullMarked
package dev.tarn.app.ide;

import org.jspecify.annotations.NullMarked;
