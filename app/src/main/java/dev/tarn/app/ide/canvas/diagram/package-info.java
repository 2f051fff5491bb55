/** The geometry of a drawn pipeline: where its cards, ports and edges lie. It holds no controls. */
@NullMarked
package dev.tarn.app.ide.canvas.diagram;

import org.jspecify.annotations.NullMarked;
