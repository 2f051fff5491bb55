package dev.tarn.engine.compute;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SessionTest {
  private final Database database = Database.sealed(ZoneId.of("Europe/Oslo"));
  private final Cancellation cancellation = new Cancellation();
  private final Session session = database.session(cancellation);

  @AfterEach
  void close() {
    session.close();
    database.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 2_900_000})
  void aStreamThatFailsSaysWhyWhereverItFails(long row) {
    String query =
        "SELECT if(n = " + row + ", error('boom'), CAST(n AS VARCHAR)) FROM range(3000000) AS t(n)";
    assertThatThrownBy(() -> session.stream(query, _ -> {}))
        .isInstanceOf(QueryException.class)
        .hasMessage("boom");
    assertThat(session.number("SELECT 1")).isEqualTo(1);
  }

  @Test
  void anEndlessStreamGivesRowsAndCanBeCancelled() {
    assertThatThrownBy(
            () -> session.stream("FROM range(1000000000000000)", _ -> cancellation.cancel()))
        .isInstanceOfSatisfying(
            TarnException.class, e -> assertThat(e.kind()).isEqualTo(TarnException.Kind.CANCELLED));
  }

  /** The deadlock that they bring is too rare for a quick test to meet. */
  @Test
  void filesAreWrittenWithoutThreadsOfTheirOwn() {
    assertThat(session.number("SELECT current_setting('async_threads')")).isZero();
  }

  @Test
  void timesFollowTheProjectsZone() {
    assertThat(session.list("SELECT CAST(to_timestamp(0) AS VARCHAR)", row -> row.getString(1)))
        .containsExactly("1970-01-01 01:00:00+01");
  }

  @Test
  void aSealedDatabaseReachesNoFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "n\n1\n");
    assertThatThrownBy(() -> session.describe("FROM read_csv(" + Sql.file(file) + ")"))
        .hasMessageContaining("disabled");
  }

  @Test
  void anErrorsPositionIndexesTheString() {
    String query = "SELECT 'é😀', nope";
    assertThatThrownBy(() -> session.execute(query))
        .isInstanceOfSatisfying(
            QueryException.class,
            e -> assertThat(e.span().orElseThrow().of(query)).isEqualTo("nope"));
  }

  @Test
  void typesSurviveBeingPrintedAndRead() {
    List<Column> columns =
        session.describe(
            """
            SELECT NULL AS a, {'x, y)': [1.5], 'select': MAP {'k': {'"': now()}}} AS b, CAST('a)' AS ENUM('a)', 'b''[')) AS c,
              CAST([[1, 2]] AS INT[2][]) AS d, (1, 'a') AS e, union_value(n := 1) AS f, CAST('{}' AS JSON) AS g, sum(1) AS h
            """);
    assertThat(session.describe(Sql.noRows(columns))).isEqualTo(columns);
    assertThat(columns.get(1).type().label())
        .isEqualTo("struct(x, y) decimal(2,1)[], select map(varchar, struct(\" timestamptz)))");
  }

  @Test
  void anyTextStaysText() {
    Random random = new Random(3);
    List<String> pieces =
        List.of(
            "'", "\"", "\\", "\0", "--", "/*", ";", "\n", "$$", "é", "😀", "\u00a0", "\u3000", " ",
            "a");
    for (int round = 0; round < 200; round++) {
      String text =
          random
              .ints(1 + random.nextInt(6), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      assertThat(session.list("SELECT " + Sql.text(text), row -> row.getString(1)))
          .containsExactly(text);
      if (!text.contains("\0")) {
        assertThat(session.describe("SELECT 1 AS " + Sql.name(text)).getFirst().name())
            .isEqualTo(text);
      }
    }
  }
}
