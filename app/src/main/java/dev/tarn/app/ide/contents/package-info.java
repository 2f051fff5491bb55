/** Shows what one of a table's files really holds, when it is clicked in a picture. */
@NullMarked
package dev.tarn.app.ide.contents;

import org.jspecify.annotations.NullMarked;
