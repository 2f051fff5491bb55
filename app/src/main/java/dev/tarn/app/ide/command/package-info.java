/** The one list of commands from which menus, shortcuts and the command palette are made. */
@NullMarked
package dev.tarn.app.ide.command;

import org.jspecify.annotations.NullMarked;
