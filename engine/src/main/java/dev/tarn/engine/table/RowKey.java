package dev.tarn.engine.table;

import java.util.List;

/**
 * What tells a table's rows apart, so that a row removed and a row added can be one row updated.
 *
 * @param columns the names of its columns; {@link #ROW_ID} for row ids, and none for no key
 */
public record RowKey(List<String> columns, Origin origin) {
  /** The id that format 3 gives each row, and that the row keeps when it is updated. */
  public static final String ROW_ID = "_row_id";

  public static final RowKey NONE = new RowKey(List.of(), Origin.NONE);

  /** Where a key comes from, the most trusted first. */
  public enum Origin {
    PICKED,
    PROPERTY,
    IDENTIFIER_FIELDS,
    WRITES,
    ROW_IDS,
    NAME,
    NONE
  }

  /** Such as "id (the key of its upserts and merges)". */
  public String describe() {
    String names = String.join(", ", columns);
    return switch (origin) {
      case PICKED -> names + " (your choice)";
      case PROPERTY -> names + " (the table's property tarn.key)";
      case IDENTIFIER_FIELDS -> names + " (the table's identifier)";
      case WRITES -> names + " (the key of its upserts and merges)";
      case ROW_IDS -> "row ids";
      case NAME -> names + " (guessed from its name)";
      case NONE -> "no key";
    };
  }
}
