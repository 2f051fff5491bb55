/**
 * The open project as view models: its files, tabs, saving, recovery and runs. It holds no
 * controls, and is used from the UI thread.
 */
@NullMarked
package dev.tarn.app.ide.project;

import org.jspecify.annotations.NullMarked;
