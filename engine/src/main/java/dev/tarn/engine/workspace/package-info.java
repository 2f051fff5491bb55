/**
 * The engine's front door: an open project, and all that the command line and the IDE do with it.
 */
@NullMarked
package dev.tarn.engine.workspace;

import org.jspecify.annotations.NullMarked;
