/** The plug-in that every installation has. */
@NullMarked
package dev.tarn.plugins.standard;

import org.jspecify.annotations.NullMarked;
