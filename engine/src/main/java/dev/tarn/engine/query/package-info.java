/** Scripts typed by users, and the reading of any query's rows as text. */
@NullMarked
package dev.tarn.engine.query;

import org.jspecify.annotations.NullMarked;
