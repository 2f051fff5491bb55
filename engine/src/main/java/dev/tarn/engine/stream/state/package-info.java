/** What the nodes of a stream remember: their tables, their files, and saving both. */
@NullMarked
package dev.tarn.engine.stream.state;

import org.jspecify.annotations.NullMarked;
