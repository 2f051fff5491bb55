package dev.tarn.engine.lake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableChange;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest extends LakeFixture {
  /** Each line: a value, the table's type for it, and what Iceberg's reader makes of it. */
  @Test
  void storesEveryType() {
    List<String[]> cases =
        """
        true; boolean; true
        (-128)::TINYINT; integer; -128
        65535::USMALLINT; integer; 65535
        4294967295::UINTEGER; bigint; 4294967295
        18446744073709551615::UBIGINT; decimal(20,0); 18446744073709551615
        sum(9223372036854775807) + 2; decimal(38,0); 9223372036854775809
        5::UHUGEINT; decimal(38,0); 5
        1.5::FLOAT; float; 1.5
        'nan'::DOUBLE; double; NaN
        (-1.5)::DECIMAL(4,1); decimal(4,1); -1.5
        (-1.5)::DECIMAL(18,3); decimal(18,3); -1.500
        (-1.5)::DECIMAL(20,3); decimal(20,3); -1.500
        '千秋'; varchar; 千秋
        'b'::ENUM('a', 'b'); varchar; b
        '{"a": 1}'::JSON; varchar; {"a": 1}
        NULL; varchar; null
        UUID 'f79c3e09-677c-4bbd-a479-3f349cb785e7'; uuid; f79c3e09-677c-4bbd-a479-3f349cb785e7
        DATE '1969-12-31'; date; 1969-12-31
        TIME '23:59:59.999999'; time; 23:59:59.999999
        '01:00:00.5'::TIME_NS; time; 01:00:00.500
        TIMESTAMP_S '1960-01-01 10:00:01'; timestamp; 1960-01-01T10:00:01
        TIMESTAMP_MS '1960-01-01 10:00:01.5'; timestamp; 1960-01-01T10:00:01.500
        TIMESTAMP_NS '1960-01-01 10:00:01.000001'; timestamp; 1960-01-01T10:00:01.000001
        TIMESTAMPTZ '2020-01-01 00:00:00+02'; timestamptz; 2019-12-31T22:00Z
        [1, NULL]::SMALLINT[2]; integer[]; [1, null]
        []; varchar[]; []
        [TIME '01:00:00']; time[]; [01:00]
        MAP {'k': [1::HUGEINT]}; map(varchar, decimal(38,0)[]); {k=[1]}
        MAP {}; map(varchar, varchar); {}
        {'a b': {'c': 1::TINYINT, 'd': NULL}}; struct(a b struct(c integer, d varchar)); Record(Record(1, null))
        [{'element': 1::TINYINT}, NULL]; struct(element integer)[]; [Record(1), null]
        """
            .lines()
            .map(line -> line.split("; ", -1))
            .toList();
    append(
        IntStream.range(0, cases.size())
            .mapToObj(i -> cases.get(i)[0] + " AS c" + i)
            .collect(joining(", ", "SELECT ", "")));
    assertThat(scan().columns())
        .extracting(column -> column.type().label())
        .isEqualTo(cases.stream().map(line -> line[1]).toList());
    assertThat(icebergRows())
        .containsExactly(cases.stream().map(line -> line[2]).collect(joining("|")));

    // What Tarn reads back, it writes again unchanged.
    append(scan().sql(RowFilter.ANY));
    assertThat(icebergRows().stream().distinct()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          INTERVAL 1 DAY; epoch(
          [INTERVAL 1 DAY]; v.element
          TIMETZ '01:00:00+02'; Cast it
          (1, 2); Name its fields
          '1'::BIT; Cast it
          170141183460469231731687303715884105727::HUGEINT; 170141183460469231731687303715884105727
          TIMESTAMP_NS '2020-01-01 00:00:00.123456789'; .123456789
          TIME '24:00:00'; 24:00:00
          """)
  void refusesWhatNoTableCanHold(String value, String mention) {
    assertThatThrownBy(() -> append("SELECT " + value + " AS v"))
        .hasMessageContainingAll("Column v", mention);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          1.25::DECIMAL(18,2); 7::BIGINT; decimal(18,2); 7.00
          1.25::DECIMAL(18,2); 7.120::DECIMAL(18,3); decimal(18,2); 7.12
          1.25::DECIMAL(4,2); 12345.5::DECIMAL(10,1); decimal(11,2); 12345.50
          1.25::DECIMAL(18,2); 0.1::DOUBLE; decimal(18,2); 0.10
          1.25::DECIMAL(18,2); '100.5'; decimal(18,2); 100.50
          1.25::DECIMAL(18,2); 5::HUGEINT; decimal(18,2); 5.00
          1; 5000000000; bigint; 5000000000
          1::BIGINT; 7.00; bigint; 7
          1::BIGINT; '700'; bigint; 700
          1::BIGINT; 7::HUGEINT; bigint; 7
          1.5::FLOAT; 0.1::DOUBLE; double; 0.1
          1.5::DOUBLE; 0.10; double; 0.1
          1.5::DOUBLE; 'nan'::FLOAT; double; nan
          'a'; 12345; varchar; 12345
          'a'; DATE '2020-01-02'; varchar; 2020-01-02
          true; NULL::VARCHAR; boolean; null
          true; 'FALSE'; boolean; false
          [{'a': 1}]; NULL::VARCHAR; struct(a integer)[]; null
          {'a': 1}; NULL::JSON; struct(a integer); null
          DATE '2020-01-01'; TIMESTAMP '2020-01-02 00:00:00'; date; 2020-01-02
          TIMESTAMP '2020-01-01 01:00:00'; DATE '2020-01-02'; timestamp; 2020-01-02 00:00:00
          TIMESTAMP '2020-01-01 01:00:00'; '2020-01-02T03:04:05'; timestamp; 2020-01-02 03:04:05
          {'a': 1, 'b': 'x'}; {'c': true, 'A': 5000000000}; struct(a bigint, b varchar, c boolean); {'a': 5000000000, 'b': NULL, 'c': true}
          [{'a': 1}]; [{'b': 2}, NULL]; struct(a integer, b integer)[]; [{'a': NULL, 'b': 2}, NULL]
          MAP {1: {'a': 1}}; MAP {2::BIGINT: {'b': 2}}; map(integer, struct(a integer, b integer)); {2={'a': NULL, 'b': 2}}
          """)
  void convertsWhereNothingIsLost(String first, String second, String type, String stored) {
    append("SELECT " + first + " AS v");
    append("SELECT " + second + " AS V");
    assertThat(columns()).isEqualTo("v " + type);
    assertThat(rows()).hasSize(2).doesNotHaveDuplicates().last().isEqualTo(stored);
    assertThat(icebergRows()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          1.25::DECIMAL(18,2); 7.125::DECIMAL(18,3); 7.125
          1.25::DECIMAL(4,2); 100::BIGINT; 100
          1.25::DECIMAL(18,2); 'nan'::DOUBLE; nan
          1.25::DECIMAL(18,2); '1.255'; 1.255
          1::BIGINT; 1.5::DOUBLE; 1.5
          1::BIGINT; '09001'; 09001
          1::BIGINT; 'many'; many
          1::BIGINT; 9223372036854775808::HUGEINT; 9223372036854775808
          1.5::DOUBLE; 9007199254740993; 9007199254740993
          1.5::DOUBLE; 0.12345678901234567890; 0.12345678901234567890
          DATE '2020-01-01'; TIMESTAMP '2020-01-02 00:00:01'; 00:00:01
          DATE '2020-01-01'; '2020-01-02 10:00:00'; 10:00:00
          TIMESTAMP '2020-01-01 01:00:00'; '2020-01-02 10:00:00+02'; +02
          {'a': [1]}; {'a': [1.5]}; v.a.element
          {'a': 1}; 'text'; text
          1; true; boolean
          1; DATE '2020-01-01'; date
          'a'; [1]; integer[]
          {'a': 1}; [1]; integer[]
          """)
  void namesTheColumnAndValueThatWouldBeHurt(String first, String second, String mention) {
    append("SELECT " + first + " AS v");
    assertThatThrownBy(() -> append("SELECT " + second + " AS v"))
        .hasMessageContainingAll("Column v", "shop.t", mention);
    assertThat(info().snapshots()).hasSize(1);
  }

  @Test
  void anOverwriteReplacesColumnsAndOldSnapshotsKeepTheirs() {
    TableChange first = append("SELECT 1 AS id, 'a' AS v, {'x': 1, 'y': [2]} AS s");
    overwrite("SELECT {'y': ['two']} AS s, 2 AS ID");
    assertThat(columns()).isEqualTo("s struct(y varchar[]), ID integer");
    append("SELECT 3 AS id, 1.5 AS v");
    assertThat(rows()).containsExactly("{'y': [two]}|2|null", "null|3|1.5");
    assertThat(icebergRows()).containsExactlyInAnyOrder("Record([two])|2|null", "null|3|1.5");
    assertThat(rows(scan(first))).containsExactly("1|a|{'x': 1, 'y': [2]}");
  }

  @Test
  void readsByFieldIdAtEveryDepth() {
    String row =
        "SELECT %1$s AS id, {'a': %1$s, 'b': 20, 'c': 30} AS s, [{'a': 1, 'b': 2}] AS l, MAP {'k':"
            + " {'a': 1}} AS m";
    append(row.formatted(1) + " UNION ALL SELECT 0, NULL, NULL, NULL");
    alter(
        table -> {
          table
              .updateSchema()
              .renameColumn("s.a", "z")
              .deleteColumn("s.c")
              .deleteColumn("l.a")
              .deleteColumn("id")
              .renameColumn("m.a", "q")
              .commit();
          table.updateSchema().renameColumn("s.b", "a").commit();
          table.updateSchema().renameColumn("s.z", "b").commit();
        });
    append(row.formatted(2));
    assertThat(rows())
        .containsExactly(
            "{'b': 1, 'a': 20, 'c': NULL}|[{'b': 2, 'a': NULL}]|{k={'q': 1, 'a': NULL}}|null",
            "null|null|null|null",
            "{'b': 20, 'a': 2, 'c': 30}|[{'b': 2, 'a': 1}]|{k={'q': NULL, 'a': 1}}|2");
  }

  @Test
  void readsFlatColumnsByFieldId() {
    append("SELECT 1 AS a, 2 AS b, [3] AS l");
    alter(table -> table.updateSchema().deleteColumn("a").renameColumn("b", "c").commit());
    append("SELECT 4 AS a, 5 AS b, [5000000000] AS l");
    assertThat(rows()).containsExactly("2|[3]|null|null", "null|[5000000000]|4|5");
  }

  @Test
  void takesAnyColumnName() {
    List<String> names =
        List.of(
            "a.b",
            "it's \"so\"",
            "千秋",
            "filename",
            "file_row_number",
            "file_index",
            "sum(x)",
            "1 %s",
            "stored");
    String query =
        names.stream().map(name -> "1 AS " + Sql.name(name)).collect(joining(", ", "SELECT ", ""));
    append(query, "a.b", "sum(x)", "bucket(2, \"it's \"\"so\"\"\")", "千秋", "truncate(2, `1 %s`)");
    assertThat(Column.names(scan().columns())).isEqualTo(names);
    assertThat(rows()).containsExactly("1|1|1|1|1|1|1|1|1").isEqualTo(icebergRows());
    assertThat(rows(scan().sql(new RowFilter.Compare("A.B", RowFilter.Operator.EQUAL, "2"))))
        .isEmpty();
    assertThat(rows(scan().sql(new RowFilter.Compare("千秋", RowFilter.Operator.EQUAL, "1"))))
        .hasSize(1);
    append(query + ", {'x': 1} AS s", info().partitioning().toArray(String[]::new));
    assertThat(rows()).hasSize(2);
  }
}
