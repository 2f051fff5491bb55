package dev.tarn.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.problem.Cancellation;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SqlTextTest {
  @Test
  void theRestrictedKeywordsAreDuckDbs() {
    try (Database database = Database.sealed(ZoneOffset.UTC);
        Session session = database.session(new Cancellation())) {
      assertThat(Keywords.RESTRICTED)
          .isEqualTo(
              Set.copyOf(
                  session.list(
                      "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <>"
                          + " 'unreserved'",
                      row -> row.getString(1))));
    }
  }

  @Test
  void tokensOfHalfTypedText() {
    String sql = "Select 😀a, 1.5e3 /* x /* y */ */ $p $t$ ' $t$ e'\\'' \"a b\" 'open";
    assertThat(SqlText.tokens(sql).stream().map(token -> token.kind() + " " + token.span().of(sql)))
        .containsExactly(
            "KEYWORD Select",
            "NAME 😀a",
            "SYMBOL ,",
            "NUMBER 1.5e3",
            "COMMENT /* x /* y */ */",
            "PARAMETER $p",
            "STRING $t$ ' $t$",
            "STRING e'\\''",
            "QUOTED_NAME \"a b\"",
            "STRING 'open");
  }

  @Test
  void namesAreQuotedOnlyWhereTheyMustBe() {
    assertThat(Stream.of("amount", "千秋", "Order", "a b", "1st").map(SqlText::spell))
        .containsExactly("amount", "千秋", "\"Order\"", "\"a b\"", "\"1st\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.id = B.id AND 'a.id' <> a            | x.id = "b c".id AND 'a.id' <> a
          SELECT a, b FROM a, "b" WHERE a > 1    | SELECT a, b FROM x, "b c" WHERE a > 1
          FROM a JOIN a.t ON a.n = t.a, b        | FROM x JOIN a.t ON x.n = t.a, "b c"
          SELECT extract(day FROM a) FROM (FROM a) | SELECT extract(day FROM a) FROM (FROM x)
          n IS DISTINCT FROM a                   | n IS DISTINCT FROM a
          FROM a GROUP BY n, b                   | FROM x GROUP BY n, b
          """)
  void relationsAreRenamedAndColumnsAreNot(String sql, String expected) {
    assertThat(SqlText.renameRelations(sql, Map.of("a", "x", "b", "b c"))).isEqualTo(expected);
  }

  @Test
  void deepNestingIsRefused() {
    assertThatThrownBy(() -> Statement.parse("SELECT " + "(".repeat(100_000)))
        .isInstanceOf(SqlMistake.class)
        .hasMessageContaining("nest more than");
  }
}
