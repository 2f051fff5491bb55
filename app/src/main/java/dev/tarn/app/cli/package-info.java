/** The command line. Results go to standard output; progress and errors go to standard error. */
@NullMarked
package dev.tarn.app.cli;

import org.jspecify.annotations.NullMarked;
