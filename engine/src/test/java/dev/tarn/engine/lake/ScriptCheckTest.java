package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.problem.Span;
import dev.tarn.engine.query.ScriptCheck;
import dev.tarn.engine.sql.ScriptText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ScriptCheckTest extends ScriptFixture {
  @Test
  void eachStatementHasItsOwnMistakeAtItsPlace() {
    sql("CREATE TABLE shop.t AS SELECT 1 AS id, 'a' AS name");

    assertThat(
            underlined(
                """
                SELECT nmae FROM shop.t; SELECT id FROM shop.t; -- fine; so far
                FROM shop.tt; SELECT (1; DELETE shop.t;
                DELETE FROM shop.t WHERE idd = 1;
                UPDATE shop.t SET name = upper(nam);
                INSERT INTO shop.t (id, nope) VALUES (1, 2);
                MERGE INTO shop.t t USING (SELECT 1 AS id) s ON t.id = s.id
                  WHEN NOT MATCHED THEN INSERT (id) VALUES (t.id);
                CALL rollback_to_snapshots('shop.t', 1);
                CALL rollback_to_snapshot('shop.u', 1);
                CALL fast_forward('shop.t', brnch => 'a');
                FROM shop.t VERSION AS OF 'dev'\
                """))
        .containsExactly(
            "nmae",
            "shop.tt",
            "(",
            "shop",
            "idd",
            "nam",
            "nope",
            "t.id",
            "rollback_to_snapshots",
            "'shop.u'",
            "brnch",
            "shop.t");
  }

  @Test
  void aStatementIsRightIfItWorksAloneOrAfterThoseBeforeIt() {
    sql("CREATE TABLE shop.t AS SELECT 1 AS id");

    assertThat(
            underlined(
                """
                CREATE TABLE shop.n AS SELECT id, 2 AS two FROM shop.t;
                ALTER TABLE shop.n ADD COLUMN three int;
                INSERT INTO shop.n VALUES (1, 2, 3);
                ALTER TABLE shop.n ADD COLUMNS (four int, two int);
                SELECT two, three, four FROM shop.n;
                ALTER TABLE shop.n CREATE BRANCH dev;
                FROM shop.n.branch_dev;
                FROM shop.n VERSION AS OF (SELECT max(snapshot_id) FROM shop.n.snapshots);
                CALL register_table('ext.trips', 'v1.metadata.json');
                FROM ext.trips;
                DROP TABLE shop.t;
                FROM shop.t\
                """))
        .containsExactly("two", "four");
  }

  @Test
  void aTransactionMustEnd() {
    assertThat(underlined("SELECT 1; BEGIN; SELECT 2")).containsExactly("BEGIN");
  }

  @Test
  void checkingRunsNothingAndWritesNothing() throws IOException {
    sql("CREATE TABLE shop.t AS SELECT 1 AS id");
    List<Path> before = everyFile();

    assertThat(
            underlined(
                """
                SELECT error('ran') FROM shop.t;
                CREATE TABLE other.n PARTITIONED BY (id) AS SELECT CAST(error('ran') AS int) AS id;
                INSERT INTO shop.t SELECT error('ran');
                DELETE FROM shop.t;
                CALL expire_snapshots('shop.t', (SELECT error('ran')));
                FROM shop.t VERSION AS OF (SELECT error('ran'));
                ALTER TABLE other.n CREATE BRANCH b;
                CREATE OR REPLACE TABLE shop.t (x int);
                ALTER TABLE shop.t RENAME TO shop.u;
                DROP TABLE shop.u\
                """))
        .isEmpty();

    assertThat(everyFile()).isEqualTo(before);
    assertThat(sql("FROM shop.t")).containsExactly("1");
  }

  @Test
  void runTakesTheStatementAtTheCaretOrItsWholeTransaction() {
    assertThat(toRun("SELECT 1|; SELECT 2")).isEqualTo("SELECT 1");
    assertThat(toRun("SELECT ';';| SELECT 2")).isEqualTo("SELECT ';'");
    assertThat(toRun("SELECT 1; |SELECT 2")).isEqualTo("SELECT 2");
    assertThat(toRun("SELECT 1; -- one|\nSELECT 2")).isEqualTo("SELECT 1");
    assertThat(toRun("SELECT 1;\n-- two|\nSELECT 2;")).isEqualTo("SELECT 2");
    assertThat(toRun("SELECT 1;\n\n|")).isEqualTo("SELECT 1");
    assertThat(toRun("SELECT 1; BEGIN; DELETE| FROM a.b; ROLLBACK; SELECT 2"))
        .isEqualTo("BEGIN; DELETE FROM a.b; ROLLBACK");
    assertThat(toRun("BEGIN; DELETE| FROM a.b; SELECT 2"))
        .isEqualTo("BEGIN; DELETE FROM a.b; SELECT 2");
    assertThat(toRun("BEGIN; COMMIT; SELECT| 2")).isEqualTo("SELECT 2");
    assertThat(toRun("-- nothing|")).isEmpty();
  }

  private static String toRun(String marked) {
    int caret = marked.indexOf('|');
    String text = marked.replace("|", "");
    return new ScriptText(text).toRun(new Span(caret, caret)).map(span -> span.of(text)).orElse("");
  }

  private List<String> underlined(String script) {
    return new ScriptCheck(script, temporary, lake, Optional.empty(), session)
        .mistakes().stream().map(mistake -> mistake.span().of(script)).toList();
  }

  private List<Path> everyFile() throws IOException {
    try (Stream<Path> files = Files.walk(temporary)) {
      return files.sorted().toList();
    }
  }
}
