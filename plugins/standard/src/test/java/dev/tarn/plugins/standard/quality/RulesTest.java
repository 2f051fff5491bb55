package dev.tarn.plugins.standard.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.problem.Place;
import dev.tarn.engine.table.AuditReport;
import java.util.List;
import org.junit.jupiter.api.Test;

class RulesTest extends AuditFixture {
  @Test
  void eachKindCountsAndKeepsItsFailingRows() {
    project.sql(
        """
        CREATE TABLE shop.customers AS FROM (VALUES (1), (2), (NULL)) AS t(id);
        CREATE TABLE shop.orders AS SELECT 1 AS id, 9 AS customer, 'old' AS code, DATE '2001-01-01' AS day
        """);

    AuditReport report =
        refused(
            query(
                "FROM (VALUES (1, 1, 'DE', DATE '2020-01-02'), (2, 7, 'DEU', NULL), (NULL, NULL,"
                    + " NULL, NULL), (NULL, 2, 'FR', NULL)) AS t(id, customer, code, day)",
                "",
                """
                {not-null: [id, code]}, {unique: id}, {expect: customer < 5},
                  {accepted: code, values: [DE, FR]}, {pattern: code, matches: '[A-Z]{2}'},
                  {reference: customer, table: shop.customers, key: id},
                  {min-rows: 5}, {row-change: 300%}, {row-change: 0, direction: down},
                  {fresh: day, within: 36h},
                  {no-rows: SELECT sum(id) AS total FROM stage HAVING total > 2, name: small total}\
                """));

    assertThat(lines(report))
        .containsExactly(
            "FAILED id is not null: 2 of 4 rows fail",
            "FAILED code is not null: 1 of 4 rows fails",
            "FAILED id is unique: 2 rows fail",
            "FAILED customer < 5: 2 of 4 rows fail",
            "FAILED code is one of DE, FR: 1 of 4 rows fails",
            "FAILED code matches [A-Z]{2}: 1 of 4 rows fails",
            "FAILED customer is in shop.customers (id): 1 row fails",
            "FAILED at least 5 rows: 4 rows",
            "FAILED row count changes by at most 300%: from 1 to 5 rows (+400.0%)",
            "PASSED row count falls by at most 0%: from 1 to 5 rows (+400.0%)",
            "FAILED latest day is within 36h: the latest is 2020-01-02",
            "FAILED small total: 1 row fails");
    assertThat(failingRows(report, 2)).containsExactly("1|1|DE|2020-01-02", "1|9|old|2001-01-01");
    assertThat(failingRows(report, 3)).containsExactly("2|7|DEU|null", "null|null|null|null");
    assertThat(failingRows(report, 6)).containsExactly("2|7|DEU|null");
    assertThat(failingRows(report, 11)).containsExactly("3");
  }

  @Test
  void rulesThatHoldOrOnlyWarnPublish() {
    AuditReport report =
        published(
            query(
                "SELECT n AS id, now() - INTERVAL 1 HOUR AS ts FROM range(3) AS t(n)",
                "",
                """
                {fresh: ts, within: 2h}, {min-rows: 3}, {row-change: 1%},
                  {accepted: id, values: [0, 1, 2]}, {expect: id <= max(id) OVER ()},
                  {expect: id > 0, severity: warn}\
                """));

    assertThat(report.describe())
        .isEqualTo("5 of 6 rules passed, and 1 warned. Published shop.orders to main.");
    assertThat(failingRows(report, 5)).singleElement().asString().startsWith("0|");
    assertThat(refs()).containsExactly("main");
  }

  @Test
  void scopeChoosesBetweenTheWrittenRowsAndTheTable() {
    project.sql("CREATE TABLE shop.orders AS SELECT 1 AS id, -1 AS amount");
    String rules = NOT_NEGATIVE + ", " + UNIQUE;

    assertThat(lines(refused(pipeline("(1, 5)", "", rules))))
        .containsExactly("PASSED amount >= 0: 1 row checked", "FAILED id is unique: 2 rows fail");
    assertThat(
            lines(
                refused(
                    pipeline("(1, 5)", "", NOT_NEGATIVE + ", {unique: id, scope: written}")
                        .replace("type: audit,", "type: audit, scope: table,"))))
        .containsExactly(
            "FAILED amount >= 0: 1 of 2 rows fails", "PASSED id is unique: no row fails");
  }

  @Test
  void aRuleThatTheRowsBreakWithAnErrorFailsAlone() {
    AuditReport report =
        refused(pipeline("(1, 'x')", "", "{expect: amount::INTEGER > 0}, {not-null: id}"));

    assertThat(lines(report).getFirst()).startsWith("FAILED").contains("cannot be checked", "'x'");
    assertThat(lines(report).getLast()).startsWith("PASSED");
  }

  @Test
  void aReferenceSeesATableThatTheSameRunCreates() {
    String yaml =
        pipeline("(1, 5)", "", "{reference: id, table: shop.ids}")
            + """
            ids: {type: sql, query: SELECT 1 AS id}
            keep: {type: write-table, from: ids, table: shop.ids}
            """;

    assertThat(project.plan(yaml).problems()).isEmpty();
    assertThat(published(yaml).tables()).hasSize(2);
    assertThat(project.sql("FROM shop.ids")).containsExactly("1");
  }

  @Test
  void mistakesHaveAPlaceAndARemedy() {
    project.sql("CREATE TABLE shop.codes (code string)");
    String[][] cases = {
      {"{not-nul: id}", "rules/0", "Did you mean not-null?"},
      {"id", "rules/0", "The kinds are not-null, unique"},
      {"{not-null: id, unique: id}", "rules/0", "are two rules"},
      {"{unique: id}, {not-null: [id, amont]}", "rules/1/not-null/1", "Did you mean amount?"},
      {"{expect: amont > 0}", "rules/0/expect", "There is no column amont"},
      {"{expect: amount}", "rules/0/expect", "must be true or false"},
      {"{expect: sum(amount) > 0}", "rules/0/expect", "all the rows together"},
      {"{expect: COLUMNS(*) > 0}", "rules/0/expect", "several values"},
      {"{expect: 'unnest([true])'}", "rules/0/expect", "several values"},
      {"{expect: id > 0, severty: warn}", "rules/0/severty", "Did you mean severity?"},
      {"{accepted: id}", "rules/0/values", "Fill in values"},
      {"{accepted: id, values: [1, 1.5]}", "rules/0/values", "can never be \"1.5\""},
      {"{pattern: id, matches: '('}", "rules/0/matches", "not a regular expression"},
      {"{reference: id, table: shop.code}", "rules/0/table", "Did you mean shop.codes?"},
      {"{reference: id, table: shop.codes}", "rules/0/key", "Name its column in key"},
      {"{reference: id, table: shop.codes, key: code}", "rules/0/reference", "Give them one type"},
      {"{fresh: id, within: 1d}", "rules/0/fresh", "not a date or a timestamp"},
      {"{fresh: id, within: soon}", "rules/0/within", "not a length of time"},
      {"{row-change: 5, scope: written}", "rules/0/scope", "Remove scope"},
      {"{no-rows: FROM read_csv('data/a.csv')}", "rules/0/no-rows", "read_csv"},
      {"{expect: \"id IN (FROM 'data/a.csv')\"}", "rules/0/expect", "add a read-file node"},
      {"{no-rows: FROM stage; DROP TABLE shop.codes}", "rules/0/no-rows", "Write one query"},
    };
    for (String[] one : cases) {
      assertThat(problems(pipeline("(1, 5)", "", one[0])))
          .as(one[0])
          .singleElement()
          .asString()
          .startsWith("checks/" + one[1] + ": ")
          .contains(one[2]);
    }
  }

  @Test
  void anAuditStandsBetweenAWriteAndAPublish() {
    String yaml = pipeline("(1, 5)", "", UNIQUE);

    assertThat(problems(yaml.replace("from: stage", "from: rows")))
        .singleElement()
        .asString()
        .contains("checks/from", "rows is no write-table");
    assertThat(problems(yaml.replace("from: checks", "from: [checks, stage]")))
        .singleElement()
        .asString()
        .contains("live/from", "stage is no audit");
    assertThat(problems(yaml.replaceAll("live:.*", "")))
        .singleElement()
        .asString()
        .contains("Add a publish node");
  }

  private List<String> problems(String yaml) {
    return project.plan(yaml).problems().stream()
        .map(
            problem ->
                (problem.place() instanceof Place.InNode place
                        ? place.node() + "/" + String.join("/", place.path())
                        : "")
                    + ": "
                    + problem.message())
        .toList();
  }
}
