/**
 * What the IDE remembers between starts. It lies in the user's configuration folder, never in a
 * project.
 */
@NullMarked
package dev.tarn.app.ide.preferences;

import org.jspecify.annotations.NullMarked;
