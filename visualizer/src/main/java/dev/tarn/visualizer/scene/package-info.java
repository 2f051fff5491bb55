/**
 * What every picture is made of: a scene gives frames of shapes, and a tween moves between them.
 * Nothing here needs JavaFX or a display.
 */
@NullMarked
package dev.tarn.visualizer.scene;

import org.jspecify.annotations.NullMarked;
