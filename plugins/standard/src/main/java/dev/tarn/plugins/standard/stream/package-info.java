/** The nodes that read streams, and those that work with their time and their changes. */
@NullMarked
package dev.tarn.plugins.standard.stream;

import org.jspecify.annotations.NullMarked;
