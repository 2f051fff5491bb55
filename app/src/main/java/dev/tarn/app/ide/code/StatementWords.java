package dev.tarn.app.ide.code;

import dev.tarn.engine.data.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words of Tarn's own statements, which are keywords only in those statements. */
final class StatementWords {
  /** What a statement can start with. */
  static final List<String> STARTS =
      phrases(
          """
          SELECT, FROM, WITH, INSERT INTO, INSERT OVERWRITE, UPDATE, DELETE FROM, MERGE INTO,
          CREATE TABLE, CREATE OR REPLACE TABLE, ALTER TABLE, DROP TABLE, TRUNCATE TABLE, CALL, SHOW TABLES,
          SHOW NAMESPACES, SHOW CREATE TABLE,
          SHOW TBLPROPERTIES, DESCRIBE, SUMMARIZE, BEGIN, COMMIT, ROLLBACK\
          """);

  /** What can follow the name after ALTER TABLE. */
  static final List<String> ALTERATIONS =
      phrases(
          """
          ADD COLUMN, RENAME COLUMN, ALTER COLUMN, DROP COLUMN, ADD PARTITION FIELD,
          REPLACE PARTITION FIELD, DROP PARTITION FIELD, WRITE ORDERED BY, WRITE UNORDERED,
          SET TBLPROPERTIES, UNSET TBLPROPERTIES, CREATE BRANCH, CREATE TAG, REPLACE BRANCH,
          REPLACE TAG, DROP BRANCH, DROP TAG, RENAME TO\
          """);

  /** What can follow a table's name in any statement. */
  private static final List<String> TIME_TRAVEL = phrases("VERSION AS OF, TIMESTAMP AS OF");

  private static final Map<String, List<String>> CLAUSES =
      Map.of(
          "insert", phrases("VALUES, BY NAME"),
          "update", phrases("SET"),
          "merge",
              phrases(
                  """
                  WHEN MATCHED, WHEN NOT MATCHED, WHEN NOT MATCHED BY SOURCE, UPDATE SET, DELETE,
                  INSERT, VALUES\
                  """),
          "create", phrases("IF NOT EXISTS, PARTITIONED BY, TBLPROPERTIES, COMMENT"),
          "drop", phrases("IF EXISTS"),
          "alter",
              phrases(
                  """
                  TYPE, COMMENT, FIRST, AFTER, AS OF VERSION, RETAIN, WITH SNAPSHOT RETENTION,
                  SNAPSHOTS, DAYS, HOURS, MINUTES, IF EXISTS\
                  """));

  private StatementWords() {}

  /** The phrases within a statement that starts with {@code verb}, besides those of a query. */
  static List<String> clauses(String verb, boolean afterTable) {
    return Stream.concat(
            CLAUSES.getOrDefault(verb, List.of()).stream(),
            TIME_TRAVEL.stream().filter(_ -> afterTable))
        .toList();
  }

  /** The words to colour in such a statement, in lower case. */
  static Set<String> of(String verb) {
    return Stream.of(
            STARTS.stream().filter(start -> Sql.fold(start).startsWith(verb)),
            verb.equals("alter") ? ALTERATIONS.stream() : Stream.<String>empty(),
            clauses(verb, true).stream())
        .flatMap(phrases -> phrases)
        .flatMap(phrase -> Stream.of(Sql.fold(phrase).split(" ")))
        .filter(word -> !word.equals("name") && !word.equals("source"))
        .collect(Collectors.toSet());
  }

  private static List<String> phrases(String list) {
    return List.of(list.split(",\\s+"));
  }
}
