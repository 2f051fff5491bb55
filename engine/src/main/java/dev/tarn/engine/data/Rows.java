package dev.tarn.engine.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a relation, as text for people to read.
 *
 * @param values a list of cells for each row; a null cell is SQL's NULL
 * @param more whether the relation has rows beyond these
 */
public record Rows(List<Column> columns, List<List<@Nullable String>> values, boolean more) {}
