package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Another writer commits between a transaction's statements and its COMMIT. */
final class StatementConflictTest extends ScriptFixture {
  @BeforeEach
  void tables() {
    sql(
        "CREATE TABLE a.t AS SELECT 1 AS n; ALTER TABLE a.t CREATE BRANCH dev; INSERT INTO"
            + " a.t.branch_dev VALUES (2); CREATE TABLE a.log (n int)");
  }

  private List<String> race(String ours, String theirs) {
    return sql(
        "BEGIN; INSERT INTO a.log VALUES (1); " + ours + "; SELECT 'race'; COMMIT",
        line -> {
          if (line.equals("race")) {
            sql(theirs);
          }
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          INSERT INTO a.t VALUES (10) | INSERT INTO a.t VALUES (100) | a.t | 111
          INSERT INTO a.t VALUES (10) | ALTER TABLE a.t ADD PARTITION FIELD n | a.t WHERE n > 0 | 11
          INSERT OVERWRITE a.t VALUES (10) | INSERT INTO a.t.branch_dev VALUES (100) | a.t | 10
          INSERT OVERWRITE a.t.branch_dev VALUES (10) | INSERT INTO a.t VALUES (100) | a.t.branch_dev | 10
          ALTER TABLE a.t ADD COLUMN m int; INSERT INTO a.t VALUES (10, 5) | INSERT INTO a.t VALUES (100) | a.t WHERE m IS NULL | 101
          INSERT INTO a.t VALUES (10); ALTER TABLE a.t CREATE TAG v | INSERT INTO a.t VALUES (100) | a.t.tag_v | 111
          """)
  void bothCommit(String ours, String theirs, String rows, String sum) {
    assertThat(race(ours, theirs)).containsExactly("Committed.");
    assertThat(sql("SELECT sum(n) FROM " + rows)).containsExactly(sum);
    assertThat(sql("FROM a.log")).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          INSERT INTO a.t VALUES (10) | ALTER TABLE a.t RENAME COLUMN n TO m | changed its columns
          INSERT INTO a.t VALUES (10) | DROP TABLE a.t; CREATE TABLE a.t (n int) | dropped it
          INSERT INTO a.t.branch_dev VALUES (10) | ALTER TABLE a.t DROP BRANCH dev | dropped its branch dev
          INSERT OVERWRITE a.t VALUES (10) | INSERT INTO a.t VALUES (100) | discard unseen
          CREATE OR REPLACE TABLE a.t (n int) | INSERT INTO a.t VALUES (100) | discard unseen
          CREATE TABLE a.u (n int) | CREATE TABLE a.u (m int) | created it
          DROP TABLE a.t | INSERT INTO a.t VALUES (100) | committed to it
          ALTER TABLE a.t RENAME TO a.u | INSERT INTO a.t VALUES (100) | committed to it
          ALTER TABLE a.t RENAME TO a.u | CREATE TABLE a.u (m int) | a.u already
          ALTER TABLE a.t ADD COLUMN x int | ALTER TABLE a.t ADD COLUMN y int; ALTER TABLE a.t DROP COLUMN y | altered it
          ALTER TABLE a.t ADD PARTITION FIELD n | ALTER TABLE a.t ADD PARTITION FIELD bucket(2, n) | altered it
          ALTER TABLE a.t DROP BRANCH dev | INSERT INTO a.t.branch_dev VALUES (100) | discard unseen
          ALTER TABLE a.t CREATE TAG v | ALTER TABLE a.t CREATE TAG v | its v
          CALL set_current_snapshot('a.t', ref => 'dev') | INSERT INTO a.t VALUES (100) | discard unseen
          CALL fast_forward('a.t', 'main', 'dev') | INSERT INTO a.t VALUES (100) | Cannot fast-forward
          CALL fast_forward('a.t', 'main', 'dev') | INSERT INTO a.t.branch_dev VALUES (100) | moved its dev
          """)
  void theLaterGetsAConflictAndChangesNoTable(String ours, String theirs, String reason) {
    assertThatThrownBy(() -> race(ours, theirs)).hasMessageContainingAll("Conflict", reason);
    assertThat(sql("FROM a.log")).isEmpty();
  }
}
