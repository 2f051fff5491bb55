package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableChange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Partitions against Iceberg's own transforms, and pruning against reading everything. */
class PartitionTest extends LakeFixture {
  private final Random random = new Random(7);

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          BOOLEAN; v
          INTEGER; v & bucket(5, v) & truncate(10, v)
          BIGINT; v & bucket(2147483647, v) & truncate(v, 1000)
          FLOAT; v
          DOUBLE; v
          DECIMAL(9,2); v & bucket(16, v) & truncate(50, v)
          DECIMAL(38,10); v & bucket(16, v) & truncate(7, v)
          VARCHAR; v & bucket(16, v) & truncate(2, v)
          BLOB; v & bucket(16, v) & truncate(2, v)
          UUID; v & bucket(16, v)
          DATE; v & bucket(16, v) & years(v) & months(v) & days(v)
          TIME; v & bucket(16, v)
          TIMESTAMP; v & bucket(16, v) & year(v) & month(v) & date(v) & date_hour(v)
          TIMESTAMPTZ; identity(v) & bucket(16, v) & YEAR(v) & month(v) & day(v) & hours(v)
          TIMESTAMP_NS; v & bucket(16, v) & year(v) & month(v) & day(v) & hour(v)
          """)
  void partitionsAsIcebergDoesAndPrunesNoMatch(String type, String terms) {
    List<String> specs = new ArrayList<>(List.of(terms.split(" & ", -1)));
    session.execute("CREATE TABLE source (id INTEGER, v " + type + ")");
    Map<String, String> properties =
        Map.of("format-version", type.equals("TIMESTAMP_NS") ? "3" : "2");
    // Few values in each file without partitions by v, so that bounds alone decide for those.
    specs.addFirst("bucket(4, id)");
    int id = 0;
    for (String spec : specs) {
      int first = id;
      for (String value : values(type)) {
        session.execute(
            "INSERT INTO source VALUES (%s, CAST(%s AS %s))".formatted(id++, value, type));
      }
      commit(withProperties(properties, spec), "SELECT * FROM source WHERE id >= " + first);
    }
    assertThat(rows()).containsExactlyInAnyOrderElementsOf(rows("FROM source"));
    alter(this::assertPartitionsMatchTransforms);
    assertPruningKeepsMatches(type);
  }

  private void assertPartitionsMatchTransforms(Table table) {
    Map<Integer, Record> byId = new HashMap<>();
    iceberg(reader -> reader.records("shop.t")).forEach(row -> byId.put((Integer) row.get(0), row));
    assertIcebergFindsRows(table, List.copyOf(byId.values()));
    for (DataFile file : dataFiles()) {
      PartitionSpec spec = table.specs().get(file.specId());
      var expected = new org.apache.iceberg.PartitionKey(spec, table.schema());
      for (int id :
          session.list(
              "SELECT id FROM read_parquet(" + Sql.text(file.location()) + ")",
              row -> row.getInt(1))) {
        expected.partition(internal(table, byId.remove(id)));
        assertThat(file.partition().get(0, Object.class))
            .as("%s of row %s", spec, id)
            .isEqualTo(expected.get(0, Object.class));
      }
    }
    assertThat(byId).isEmpty();
  }

  /**
   * Iceberg skips files by our partitions and bounds, and must still find each row by its value.
   */
  private void assertIcebergFindsRows(Table table, List<Record> rows) {
    Type type = table.schema().findType("v");
    if (type instanceof Types.UUIDType) {
      // Its reader compares UUIDs as signed numbers with Parquet's unsigned bounds, and misses
      // rows.
      return;
    }
    for (int i = 0; i < 6; i++) {
      Record row = rows.get(random.nextInt(rows.size()));
      Object value = internal(table, row).get(1, Object.class);
      Expression filter;
      if (value == null) {
        filter = Expressions.isNull("v");
      } else if (org.apache.iceberg.util.NaNUtil.isNaN(value)) {
        filter = Expressions.isNaN("v");
      } else if (type instanceof Types.TimestampNanoType) {
        filter = Expressions.equal("v", DateTimeUtil.nanosToIsoTimestamp((Long) value));
      } else {
        filter = Expressions.equal("v", value);
      }
      try (CloseableIterable<Record> found = IcebergGenerics.read(table).where(filter).build()) {
        assertThat(found).as("%s", filter).extracting(match -> match.get(0)).contains(row.get(0));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Iceberg's reader leaves an identity partition of nanoseconds in its internal form already. */
  private static StructLike internal(Table table, Record row) {
    return row.get(1) instanceof Long
        ? row
        : new InternalRecordWrapper(table.schema().asStruct()).wrap(row);
  }

  private void assertPruningKeepsMatches(String type) {
    List<String> constants =
        session.list(
            "SELECT DISTINCT CAST(v AS VARCHAR) FROM source WHERE v IS NOT NULL ORDER BY 1",
            row -> row.getString(1));
    TableScan scan = scan();
    int pruned = 0;
    for (int i = 0; i < 25; i++) {
      Condition condition = condition(type, constants, 2);
      String kept = scan.sql(condition.filter());
      pruned += kept.equals(scan.sql(RowFilter.ANY)) ? 0 : 1;
      assertThat(
              session.list(
                  "SELECT id FROM source WHERE "
                      + condition.sql()
                      + " EXCEPT SELECT id FROM ("
                      + kept
                      + ")",
                  row -> row.getInt(1)))
          .as(condition.sql())
          .isEmpty();
    }
    assertThat(pruned).isPositive();
  }

  private record Condition(RowFilter filter, String sql) {}

  private Condition condition(String type, List<String> constants, int depth) {
    int choice = random.nextInt(depth == 0 ? 8 : 10);
    if (choice >= 8) {
      Condition left = condition(type, constants, depth - 1);
      Condition right = condition(type, constants, depth - 1);
      List<RowFilter> parts = List.of(left.filter(), right.filter());
      return new Condition(
          choice == 8 ? new RowFilter.All(parts) : new RowFilter.Either(parts),
          "(" + left.sql() + (choice == 8 ? " AND " : " OR ") + right.sql() + ")");
    }
    if (choice == 7 || (choice == 6 && !type.equals("VARCHAR"))) {
      boolean isNull = random.nextBoolean();
      return new Condition(
          new RowFilter.IsNull("v", isNull), isNull ? "v IS NULL" : "v IS NOT NULL");
    }
    String value = constants.get(random.nextInt(constants.size()));
    return new Condition(
        new RowFilter.Compare("v", List.of(RowFilter.Operator.values()).get(choice), value),
        "v %s CAST(%s AS %s)"
            .formatted(
                List.of("=", "<>", "<", "<=", ">", ">=", "^@").get(choice), Sql.text(value), type));
  }

  /** Awkward values of a type, NULL, and some at random. */
  private List<String> values(String type) {
    List<String> values =
        new ArrayList<>(
            switch (type) {
              case "BOOLEAN" -> List.of("true", "false");
              case "INTEGER" -> List.of("0", "-1", "-10", "2147483647", "-2147483640");
              case "BIGINT" -> List.of("0", "-1", "9223372036854775807", "-9223372036854775000");
              case "FLOAT", "DOUBLE" -> List.of("0.0", "-0.0", "nan", "-nan", "inf", "-inf", "0.1");
              case "VARCHAR" ->
                  List.of(
                      "",
                      "NULL",
                      "null",
                      "a/b=c%20",
                      "..",
                      "A",
                      "a",
                      "e\u0301x",
                      "😀😀😀",
                      "ｚ",
                      "a\0b",
                      "x".repeat(400));
              case "BLOB" -> List.of("", "\\x00", "\\xFF\\xFE\\x01");
              case "UUID" ->
                  List.of(
                      "00000000-0000-0000-0000-000000000000",
                      "ffffffff-ffff-ffff-ffff-ffffffffffff");
              case "TIME" -> List.of("00:00:00", "23:59:59.999999");
              case "DATE" ->
                  List.of(
                      "1970-01-01", "1969-12-31", "1969-01-01", "0001-01-01 (BC)", "12000-02-29");
              case "TIMESTAMP", "TIMESTAMPTZ" ->
                  List.of(
                      "1970-01-01 00:00:00+00",
                      "1969-12-31 23:59:59.999999+00",
                      "1969-12-31 23:00:00+00",
                      "1500-03-01 00:00:00+00");
              case "TIMESTAMP_NS" ->
                  List.of("1970-01-01 00:00:00", "1969-12-31 23:59:59.999999999");
              default -> List.of("0", "-0.01", "-0.5", "1.28", "-9999999.5");
            });
    for (int i = 0; i < 6; i++) {
      Instant instant = Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000) * 1000L);
      values.add(
          String.valueOf(
              switch (type) {
                case "BOOLEAN" -> random.nextBoolean();
                case "INTEGER" -> random.nextInt(-100, 100);
                case "BIGINT" -> random.nextLong();
                case "VARCHAR", "BLOB" -> Integer.toString(random.nextInt(200), 3);
                case "UUID" -> new UUID(random.nextLong(), random.nextLong());
                case "TIME" -> LocalTime.ofInstant(instant, ZoneOffset.UTC);
                case "DATE", "TIMESTAMP", "TIMESTAMPTZ", "TIMESTAMP_NS" -> instant;
                default -> random.nextDouble(-1000, 1000);
              }));
    }
    return Stream.concat(Stream.of("NULL"), values.stream().map(Sql::text)).toList();
  }

  @Test
  void bothReadersSkipFilesByPartitionAndBounds() {
    append(
        "SELECT i AS id, TIMESTAMPTZ '1969-12-30 00:00:00+00' + to_hours(i) AS ts FROM range(96)"
            + " t(i)",
        "day(ts)",
        "bucket(2, id)");
    assertThat(dataFiles()).hasSize(8);
    assertThat(
            rows(
                scan()
                    .sql(
                        new RowFilter.Compare(
                            "ts", RowFilter.Operator.LESS, "1969-12-30 20:30:00-03:30"))))
        .hasSize(24);
    assertThat(rows(scan().sql(new RowFilter.Compare("id", RowFilter.Operator.GREATER, "71"))))
        .hasSize(24);
    assertThat(rows(scan().sql(new RowFilter.Compare("id", RowFilter.Operator.EQUAL, "30"))))
        .hasSizeBetween(1, 23);
    assertThat(
            this.<List<Record>>iceberg(
                reader ->
                    reader.records(
                        "shop.t", Expressions.lessThan("ts", "1969-12-31T00:00:00+00:00"))))
        .hasSize(24);
    assertThat(
            this.<List<Record>>iceberg(
                reader -> reader.records("shop.t", Expressions.equal("id", 30))))
        .hasSize(1);
  }

  @Test
  void writesThousandsOfPartitionsOneFileEach() {
    assertThat(append("SELECT i % 2000 AS p, i FROM range(20000) t(i)", "p").files())
        .isEqualTo(2000);
    assertThat(rows(scan().sql(new RowFilter.Compare("p", RowFilter.Operator.EQUAL, "1999"))))
        .hasSize(10);
  }

  @Test
  void partitionsByTheOnlyColumnAndByNestedFields() {
    append("SELECT unnest([{'a': 1}, {'a': 2}, NULL]) AS s", "s.a");
    assertThat(dataFiles())
        .extracting(file -> file.partition().get(0, Integer.class))
        .containsExactly(null, 1, 2);
    append("SELECT uuid() AS u", "u");
    assertThat(rows()).hasSize(4);
  }

  @Test
  void evolvesWithTheSchema() {
    TableChange first = append("SELECT 1 AS id, 'a' AS c", "c", "truncate(10, id)");
    append("SELECT 5000000000 AS id, 'b' AS c, 1 AS id_trunc");
    RowFilter small = new RowFilter.Compare("id", RowFilter.Operator.LESS, "5");
    assertThat(rows(scan().sql(small))).containsExactly("1|a|null");
    assertThatThrownBy(() -> overwrite("SELECT 1 AS id")).hasMessageContaining("partitioned by c");
    overwrite("SELECT 2 AS id", "bucket(2, id)");
    assertThat(rows(scan().sql(small))).containsExactly("2");
    append("SELECT 3 AS id, 7 AS c", "c", "truncate(10, id)");
    assertThat(rows(scan().sql(new RowFilter.Compare("c", RowFilter.Operator.EQUAL, "8"))))
        .doesNotContain("3|7");
    assertThat(rows(scan().sql(new RowFilter.Compare("c", RowFilter.Operator.EQUAL, "7"))))
        .contains("3|7");
    assertThat(icebergRows()).containsExactlyInAnyOrder("2|null", "3|7");
    assertThat(rows(scan(first).sql(new RowFilter.Compare("c", RowFilter.Operator.EQUAL, "a"))))
        .containsExactly("1|a");
    assertThat(rows(lake.view().metadata(TABLE, "all_data_files"))).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          dya(d); Did you mean day?
          day(dd); Did you mean d?
          hour(d); type date
          bucket(n); bucket(16, id)
          bucket(0, n); from 1
          l; integer[]
          day(d); infinity
          truncate(10, n); -2147483648
          """)
  void explainsWhatCannotBePartitioned(String term, String mention) {
    assertThatThrownBy(
            () ->
                append("SELECT DATE 'infinity' AS d, (-2147483648)::INTEGER AS n, [1] AS l", term))
        .isInstanceOf(TarnException.class)
        .hasMessageContaining(mention);
  }
}
