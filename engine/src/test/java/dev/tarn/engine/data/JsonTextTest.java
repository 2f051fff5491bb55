package dev.tarn.engine.data;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.problem.Cancellation;
import java.time.ZoneId;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTextTest {
  @AutoClose private static final Database DATABASE = Database.sealed(ZoneId.of("Europe/Berlin"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          123456789012345678901234567890.12345670  | 123456789012345678901234567890.12345670
          (-0.5)::DECIMAL(3,3)                     | -0.500
          170141183460469231731687303715884105727  | 170141183460469231731687303715884105727
          0.1::FLOAT                               | 0.1
          ['nan', 'inf', '-inf', NULL]::DOUBLE[]   | ["NaN","Infinity","-Infinity",null]
          concat('é"', chr(10))                     | "é\\"\\n"
          NULL                                     | null
          DATE '0044-03-15 (BC)'                   | "-0043-03-15"
          'infinity'::DATE                         | "infinity"
          TIMESTAMP_NS '2026-01-02 03:04:05.000000006' | "2026-01-02T03:04:05.000000006"
          TIMESTAMPTZ '2026-01-02 03:04:05Z'       | "2026-01-02T04:04:05+01:00"
          TIMETZ '03:04:05+05:30'                  | "03:04:05+05:30"
          [[1.50], [], NULL]                       | [[1.50],[],null]
          [1, 2]::INT[2]                           | [1,2]
          [{'a"b': {c: [true]}}, NULL]             | [{"a\\"b":{"c":[true]}},null]
          MAP {1: MAP {DATE '2026-01-02': NULL}}   | {"1":{"2026-01-02":null}}
          concat('[0.10,', chr(10), '2]')::JSON      | [0.10, 2]
          'x'::ENUM('x')                           | "x"
          """)
  void writesAValue(String value, String expected) {
    assertThat(row("SELECT " + value + " AS v")).isEqualTo("{\"v\":" + expected + "}");
  }

  @Test
  void writesThousandsOfColumns() {
    String query = IntStream.range(0, 2000).mapToObj(i -> i + " AS c" + i).collect(joining(", "));
    assertThat(row("SELECT " + query)).startsWith("{\"c0\":0,").endsWith(",\"c1999\":1999}");
  }

  private static String row(String query) {
    try (Session session = DATABASE.session(new Cancellation())) {
      String object = JsonText.object(session.describe(query));
      return session
          .list("SELECT " + object + " FROM (" + query + ")", row -> row.getString(1))
          .getFirst();
    }
  }
}
