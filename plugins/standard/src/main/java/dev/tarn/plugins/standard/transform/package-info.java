/** The nodes that stand for a query over their inputs. */
@NullMarked
package dev.tarn.plugins.standard.transform;

import org.jspecify.annotations.NullMarked;
