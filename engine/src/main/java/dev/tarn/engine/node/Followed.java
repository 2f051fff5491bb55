package dev.tarn.engine.node;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.table.TableName;
import java.util.List;

/**
 * A lake table that a source follows, as it is or as a pipeline of the project will make it.
 *
 * @param follower what tells the node from all others, also from those of other pipelines
 * @param key the columns that it is known to be keyed by, if any
 */
public record Followed(
    String follower, TableName table, List<Column> columns, List<String> key, boolean isTopic) {}
