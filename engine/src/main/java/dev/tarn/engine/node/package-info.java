/**
 * The plug-in interface. A node type declares its settings and ports as data, and says what a node
 * of that type stands for. Plug-ins may use this package and {@code problem}, {@code data}, {@code
 * compute} and {@code table}.
 */
@NullMarked
package dev.tarn.engine.node;

import org.jspecify.annotations.NullMarked;
