/** Topics as people see them: their partitions, and how far each consumer has come. */
@NullMarked
package dev.tarn.engine.topic;

import org.jspecify.annotations.NullMarked;
