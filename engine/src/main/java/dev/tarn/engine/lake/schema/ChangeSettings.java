package dev.tarn.engine.lake.schema;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.RowChange.Command;
import java.util.List;
import java.util.Map;

/**
 * The table properties that say how one command changes rows.
 *
 * @param copiesOnWrite whether it rewrites data files, and writes no deletes
 * @param isSerializable whether it conflicts with rows that others add meanwhile and it might match
 */
public record ChangeSettings(boolean copiesOnWrite, boolean isSerializable) {
  /** Reads a table's properties, and names the first that is wrong. */
  public static ChangeSettings of(Map<String, String> properties, Command command) {
    String prefix = "write." + Sql.fold(command.name());
    return new ChangeSettings(
        isSecond(properties, prefix + ".mode", "merge-on-read", "copy-on-write"),
        !isSecond(properties, prefix + ".isolation-level", "serializable", "snapshot"));
  }

  /** Whether an upsert deletes by key, without reading the table. */
  public static boolean upsertsByEquality(Map<String, String> properties) {
    return isSecond(properties, "tarn.upsert.deletes", "position", "equality");
  }

  static void check(Map<String, String> properties) {
    for (Command command : Command.values()) {
      of(properties, command);
    }
    upsertsByEquality(properties);
  }

  private static boolean isSecond(
      Map<String, String> properties, String key, String usual, String other) {
    return WriteSettings.choice(properties, key, List.of(usual, other)).equals(other);
  }
}
