/**
 * Text editors: one field for SQL and for names, with completion, and the view of a pipeline's
 * YAML.
 */
@NullMarked
package dev.tarn.app.ide.code;

import org.jspecify.annotations.NullMarked;
