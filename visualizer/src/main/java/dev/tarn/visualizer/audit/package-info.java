/** Write, audit, publish as a scene: a staging branch grows, rules decide, main moves or stays. */
@NullMarked
package dev.tarn.visualizer.audit;

import org.jspecify.annotations.NullMarked;
