package dev.tarn.engine.table;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Rows;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a merge does to one table.
 *
 * @param detail in a few words, such as "replays 2 appends, with 40 rows"
 * @param conflicts the first of the changes that conflict, or that a preference has settled. Each
 *     has the branch that made it, "removed" or "added", and then the table's columns.
 */
public record TableMerge(TableName table, Way way, String detail, Optional<Rows> conflicts) {
  /** How the changes get there. */
  public enum Way {
    /** The target has them all. */
    NONE,
    /** The target moves to the source's head. */
    FAST_FORWARD,
    /** Each of the source's appends is repeated, with the same files. */
    REPLAY,
    /** One snapshot removes and adds the rows that the source has. */
    ROWS,
    /** They do not, since both sides have changed some rows in different ways. */
    CONFLICT
  }

  public static boolean anyConflict(List<TableMerge> merges) {
    return merges.stream().anyMatch(merge -> merge.way() == Way.CONFLICT);
  }

  /** The table and the detail, and then a line for each of the first few conflicting changes. */
  public String explain(int most) {
    StringBuilder text = new StringBuilder(table + ": " + detail);
    conflicts.ifPresent(
        rows -> {
          for (int i = 0; i < Math.min(most, rows.values().size()); i++) {
            text.append("\n  ").append(line(rows, rows.values().get(i)));
          }
          if (rows.more() || rows.values().size() > most) {
            text.append("\n  and more");
          }
        });
    return text.toString();
  }

  private static String line(Rows rows, List<@Nullable String> row) {
    return IntStream.range(2, row.size())
        .mapToObj(
            i ->
                rows.columns().get(i).name()
                    + " = "
                    + Objects.requireNonNullElse(row.get(i), "NULL"))
        .collect(joining(", ", row.get(0) + " " + row.get(1) + " ", ""))
        .replaceAll("\\p{Cc}", " ");
  }
}
