/**
 * The file map: a snapshot's files, sized by their bytes and grouped by partition, and what each
 * commit and an expiry do to them.
 */
@NullMarked
package dev.tarn.visualizer.files;

import org.jspecify.annotations.NullMarked;
