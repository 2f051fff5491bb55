/**
 * What the IDE tells and asks the user: dialogs and notices as data, and the views that show them.
 */
@NullMarked
package dev.tarn.app.ide.prompt;

import org.jspecify.annotations.NullMarked;
