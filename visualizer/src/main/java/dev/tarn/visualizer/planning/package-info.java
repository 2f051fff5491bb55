/**
 * Query planning: the manifests and files that a filter lets a scan skip and why, and files' bounds
 * on two axes under the filter's region.
 */
@NullMarked
package dev.tarn.visualizer.planning;

import org.jspecify.annotations.NullMarked;
