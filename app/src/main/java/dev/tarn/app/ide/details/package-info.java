/**
 * The pages of a table's tab that show its health and its definition, and the dialogs that change
 * and maintain it.
 */
@NullMarked
package dev.tarn.app.ide.details;

import org.jspecify.annotations.NullMarked;
