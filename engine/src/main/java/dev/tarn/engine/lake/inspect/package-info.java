/**
 * Reads any Iceberg table's metadata files, manifest lists and manifests as plain values, for
 * pictures of them.
 */
@NullMarked
package dev.tarn.engine.lake.inspect;

import org.jspecify.annotations.NullMarked;
