package dev.tarn.engine.lake.change;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.lake.write.PartitionKeys;
import dev.tarn.engine.table.TableWrite;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells which of a table's rows a write replaces: those that share a key, or a partition, with a
 * row of its input. NULL equals NULL. Queries here have the table's columns as the write leaves
 * them.
 */
public final class Counterparts {
  private final String selectList;
  private final List<String> names;

  public Counterparts(TableWrite write, WritePlan plan, Session session) {
    if (write.mode() == TableWrite.Mode.UPSERT) {
      List<String> key = write.key();
      names = IntStream.range(0, key.size()).mapToObj(i -> "tarn:key of row " + i).toList();
      selectList =
          IntStream.range(0, key.size())
              .mapToObj(i -> Sql.name(key.get(i)) + " AS " + Sql.name(names.get(i)))
              .collect(joining(", "));
    } else {
      PartitionKeys keys = new PartitionKeys(plan.metadata().spec());
      names = keys.names();
      selectList = keys.selectList(session);
    }
  }

  /** The rows of {@code existing} that stay. */
  public String kept(String existing, String input) {
    return join(existing, "ANTI", input, "");
  }

  /** The rows of {@code existing} that go. */
  String replaced(String existing, String input) {
    return join(existing, "SEMI", input, "");
  }

  /**
   * The rows of {@code input}, in order, each with the id of a row of {@code replaced}, or NULL.
   */
  String withRowIds(String input, String replaced) {
    String numbered = "SELECT *, row_number() OVER () AS \"tarn:order\" FROM (" + input + ")";
    return join(numbered, "LEFT", replaced, ", min(%1$s) AS %1$s".formatted(Target.ROW_ID))
        + " ORDER BY \"tarn:order\"";
  }

  private String join(String left, String kind, String right, String aggregate) {
    String keys = Sql.names(names);
    return "SELECT * EXCLUDE (%s) FROM (SELECT *, %s FROM (%s)) AS one %s JOIN (SELECT %s%s FROM (%s) GROUP BY ALL) AS other ON %s"
        .formatted(
            keys,
            selectList,
            left,
            kind,
            selectList,
            aggregate,
            right,
            names.stream()
                .map(name -> "one.%1$s IS NOT DISTINCT FROM other.%1$s".formatted(Sql.name(name)))
                .collect(joining(" AND ")));
  }
}
