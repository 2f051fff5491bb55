/** The form beside the canvas. It is made from a node type's settings, so no node has code here. */
@NullMarked
package dev.tarn.app.ide.inspector;

import org.jspecify.annotations.NullMarked;
