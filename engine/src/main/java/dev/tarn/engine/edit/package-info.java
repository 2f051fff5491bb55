/**
 * Changes to a pipeline that need to know its node types: wiring, renaming, copying and pasting.
 */
@NullMarked
package dev.tarn.engine.edit;

import org.jspecify.annotations.NullMarked;
