/** The nodes that write and read topics. */
@NullMarked
package dev.tarn.plugins.standard.topic;

import org.jspecify.annotations.NullMarked;
