/** A project's folder: its settings, pipelines and data files. */
@NullMarked
package dev.tarn.engine.project;

import org.jspecify.annotations.NullMarked;
