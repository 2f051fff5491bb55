package dev.tarn.engine.lake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random changes of a table and of a list, which must agree in every snapshot. */
class ChangeModelTest extends ScriptFixture {
  private static final int STEPS = Integer.getInteger("tarn.steps", 7);
  private static final int IDS = 24;
  private static final List<Layout> LAYOUTS =
      List.of(
          new Layout(List.of(), _ -> 0),
          new Layout(List.of("g"), Row::g),
          new Layout(List.of("truncate(8, id)"), Row::range),
          new Layout(List.of("g", "truncate(8, id)"), row -> row.g() + " " + row.range()));

  private Random random;
  private Layout layout;
  private List<Row> model = new ArrayList<>();
  private final Map<Long, List<Row>> history = new LinkedHashMap<>();
  private int lastToken;

  /** A row. Its {@code token} stays through updates, as its lineage id should. */
  private record Row(Integer id, String g, Integer v, int token) {
    String sql() {
      return "(%s::INTEGER, %s::VARCHAR, %s::INTEGER, %s)"
          .formatted(id, g == null ? null : "'" + g + "'", v, token);
    }

    Integer range() {
      return id == null ? null : id / 8;
    }

    String text() {
      return id + "|" + g + "|" + v + "|" + token;
    }
  }

  /** A condition, and the rows for which it is true, not false or NULL. */
  private record Condition(String sql, Predicate<Row> holds) {}

  /** Partition fields, and a value that rows share if they share a partition. */
  private record Layout(List<String> fields, Function<Row, Object> partition) {}

  static Stream<Arguments> tables() {
    List<Arguments> tables = new ArrayList<>();
    for (int format : List.of(2, 3)) {
      for (String mode : List.of("merge-on-read", "copy-on-write", "equality", "mixed")) {
        tables.add(Arguments.of(format, mode, false));
        tables.add(Arguments.of(format, mode, true));
      }
    }
    return tables.stream();
  }

  @ParameterizedTest
  @MethodSource("tables")
  void everySnapshotHoldsTheRowsOfTheModel(int format, String mode, boolean partitioned)
      throws IOException {
    random =
        new Random(Objects.hash(format, mode, partitioned, Integer.getInteger("tarn.seed", 0)));
    layout = partitioned ? LAYOUTS.get(1 + random.nextInt(3)) : LAYOUTS.getFirst();
    model = fresh(16);
    commit(
        new TableWrite(TABLE, TableWrite.Mode.APPEND, layout.fields(), properties(format, mode)),
        query(model));
    note();
    for (int step = 0; step < STEPS; step++) {
      if (mode.equals("mixed") && random.nextInt(3) == 0) {
        layout = partitioned ? LAYOUTS.get(1 + random.nextInt(3)) : layout;
        // Format 3 begins as format 2, so that vectors meet position deletes.
        Map<String, String> properties = new HashMap<>(properties(format, mode));
        properties.put("format-version", Integer.toString(format));
        commit(
            new TableWrite(TABLE, TableWrite.Mode.APPEND, layout.fields(), properties),
            query(List.of()));
      }
      switch (random.nextInt(partitioned ? 7 : 6)) {
        case 0 -> appendSome();
        case 1 -> sql(delete());
        case 2 -> sql(update());
        case 3 -> sql(merge());
        case 4 -> sql("BEGIN; %s; %s; %s; COMMIT".formatted(merge(), update(), delete()));
        case 5 -> upsert();
        default -> replacePartitions();
      }
      note();
    }
    boolean keepsIds = format == 3 && !mode.equals("equality") && !mode.equals("mixed");
    Map<Object, Object> idOfToken = new HashMap<>();
    try (IcebergReader reader = IcebergReader.open(folder)) {
      Table table = reader.table(TABLE.toString());
      for (Map.Entry<Long, List<Row>> snapshot : history.entrySet()) {
        List<String> expected = snapshot.getValue().stream().map(Row::text).toList();
        assertThat(rows(lake.view().scan(TABLE, new TableVersion.Named("" + snapshot.getKey()))))
            .containsExactlyInAnyOrderElementsOf(expected);
        List<Record> records = new ArrayList<>();
        try (CloseableIterable<Record> rows =
            IcebergGenerics.read(table)
                .useSnapshot(snapshot.getKey())
                .project(
                    keepsIds
                        ? MetadataColumns.schemaWithRowLineage(table.schema())
                        : table.schema())
                .build()) {
          rows.forEach(records::add);
        }
        assertThat(records)
            .map(row -> row.get(0) + "|" + row.get(1) + "|" + row.get(2) + "|" + row.get(3))
            .containsExactlyInAnyOrderElementsOf(expected);
        if (keepsIds) {
          assertThat(records).map(row -> row.getField("_row_id")).doesNotContainNull();
          records.forEach(
              row ->
                  assertThat(idOfToken.computeIfAbsent(row.get(3), _ -> row.getField("_row_id")))
                      .isEqualTo(row.getField("_row_id")));
          assertThat(records).map(row -> row.getField("_row_id")).doesNotHaveDuplicates();
        }
      }
    }
  }

  private Map<String, String> properties(int format, String mode) {
    boolean mixed = mode.equals("mixed");
    Map<String, String> properties = new HashMap<>();
    properties.put("format-version", mixed ? "2" : Integer.toString(format));
    for (String command : List.of("delete", "update", "merge")) {
      boolean copies = mixed ? random.nextInt(3) == 0 : mode.equals("copy-on-write");
      properties.put("write." + command + ".mode", copies ? "copy-on-write" : "merge-on-read");
    }
    boolean byKey = mixed ? random.nextBoolean() : mode.equals("equality");
    properties.put("tarn.upsert.deletes", byKey ? "equality" : "position");
    return properties;
  }

  private void note() {
    long snapshot = scan().snapshot().orElseThrow();
    assertThat(history.computeIfAbsent(snapshot, _ -> List.copyOf(model)))
        .containsExactlyInAnyOrderElementsOf(model);
  }

  private void appendSome() {
    List<Row> rows = fresh(8);
    append(query(rows));
    model.addAll(rows);
  }

  private String delete() {
    Condition condition = condition();
    model.removeIf(condition.holds());
    return "DELETE FROM shop.t WHERE " + condition.sql();
  }

  private String update() {
    Condition condition = condition();
    String g = group();
    model.replaceAll(
        row ->
            condition.holds().test(row)
                ? new Row(row.id(), g, row.v() == null ? null : row.v() + 1, row.token())
                : row);
    return "UPDATE shop.t SET v = v + 1, g = %s WHERE %s"
        .formatted(g == null ? "NULL" : "'" + g + "'", condition.sql());
  }

  private String merge() {
    List<Row> source = fresh(6);
    Condition gone = condition();
    Condition stale = random.nextBoolean() ? condition() : new Condition("false", _ -> false);
    List<Row> next = new ArrayList<>();
    List<Row> unmatched = new ArrayList<>(source);
    for (Row row : model) {
      Row match =
          source.stream()
              .filter(other -> row.id() != null && row.id().equals(other.id()))
              .findFirst()
              .orElse(null);
      unmatched.remove(match);
      if (match == null) {
        next.add(stale.holds().test(row) ? new Row(row.id(), row.g(), 0, row.token()) : row);
      } else if (!gone.holds().test(row)) {
        next.add(match.v() == null ? row : new Row(row.id(), match.g(), match.v(), row.token()));
      }
    }
    next.addAll(unmatched);
    model = next;
    return """
    MERGE INTO shop.t USING (%s) s ON t.id = s.id
    WHEN MATCHED AND %s THEN DELETE
    WHEN MATCHED AND s.v >= 0 THEN UPDATE SET g = s.g, v = s.v
    WHEN NOT MATCHED THEN INSERT *
    """
            .formatted(query(source), gone.sql())
        + (stale.sql().equals("false")
            ? ""
            : "WHEN NOT MATCHED BY SOURCE AND " + stale.sql() + " THEN UPDATE SET v = 0");
  }

  /** A row that takes the place of exactly one has its token. */
  private void upsert() {
    List<Row> input = new ArrayList<>();
    for (Row row : fresh(6)) {
      List<Row> old = model.stream().filter(other -> Objects.equals(other.id(), row.id())).toList();
      model.removeAll(old);
      input.add(
          old.size() == 1 ? new Row(row.id(), row.g(), row.v(), old.getFirst().token()) : row);
    }
    model.addAll(input);
    commit(
        new TableWrite(TABLE, TableWrite.Mode.UPSERT, List.of(), Map.of(), List.of("id")),
        query(input));
  }

  private void replacePartitions() {
    List<Row> input = fresh(2);
    Set<Object> partitions = input.stream().map(layout.partition()).collect(Collectors.toSet());
    model.removeIf(row -> partitions.contains(layout.partition().apply(row)));
    model.addAll(input);
    commit(
        new TableWrite(TABLE, TableWrite.Mode.REPLACE_PARTITIONS, List.of(), Map.of()),
        query(input));
  }

  private Condition condition() {
    int id = random.nextInt(IDS);
    int v = random.nextInt(10);
    return switch (random.nextInt(6)) {
      case 0 -> new Condition("t.id = " + id, row -> Objects.equals(row.id(), id));
      case 1 ->
          new Condition(
              "t.id BETWEEN %s AND %s".formatted(id, id + 5),
              row -> row.id() != null && row.id() >= id && row.id() <= id + 5);
      case 2 ->
          new Condition(
              "t.g <> 'a' AND t.v < " + v,
              row -> row.g() != null && !row.g().equals("a") && row.v() != null && row.v() < v);
      case 3 -> new Condition("NOT (t.v < 7)", row -> row.v() != null && row.v() >= 7);
      case 4 ->
          new Condition(
              "t.g IS NULL OR t.v = " + v, row -> row.g() == null || Objects.equals(row.v(), v));
      default -> new Condition("t.g NOT IN ('a', 'b')", row -> "c".equals(row.g()));
    };
  }

  /** Up to so many new rows, with different ids. */
  private List<Row> fresh(int most) {
    Map<Integer, Row> rows = new LinkedHashMap<>();
    for (int i = 0; i < most; i++) {
      Integer id = random.nextInt(12) == 0 ? null : random.nextInt(IDS);
      rows.put(
          id,
          new Row(id, group(), random.nextInt(6) == 0 ? null : random.nextInt(10), ++lastToken));
    }
    return new ArrayList<>(rows.values());
  }

  private String group() {
    int group = random.nextInt(4);
    return group == 3 ? null : "abc".substring(group, group + 1);
  }

  private static String query(List<Row> rows) {
    return "SELECT * FROM (VALUES %s) AS given(id, g, v, token) LIMIT %s"
        .formatted(
            Stream.concat(rows.stream(), Stream.of(new Row(0, "", 0, 0)))
                .map(Row::sql)
                .collect(joining(", ")),
            rows.size());
  }
}
