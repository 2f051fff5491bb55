package dev.tarn.plugins.standard.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.trace.RunState;
import dev.tarn.plugins.standard.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project whose pipeline writes a query's rows to shop.orders, audits and publishes them. */
abstract class AuditFixture {
  static final String NOT_NEGATIVE = "{expect: amount >= 0}";
  static final String UNIQUE = "{unique: id}";

  @TempDir Path folder;
  TestProject project;
  Audits audits;

  @BeforeEach
  void open() {
    project = new TestProject(folder);
    audits = project.workspace().audits();
  }

  @AfterEach
  void close() {
    project.close();
  }

  /** {@code values} are pairs of id and amount, and {@code write} more settings of the write. */
  static String pipeline(String values, String write, String rules) {
    return query("FROM (VALUES " + values + ") AS t(id, amount)", write, rules);
  }

  static String query(String query, String write, String rules) {
    return """
    rows: {type: sql, query: "%s"}
    stage: {type: write-table, from: rows, table: shop.orders, %s}
    checks: {type: audit, from: stage, rules: [%s]}
    live: {type: publish, from: checks}
    """
        .formatted(query, write, rules);
  }

  AuditReport published(String yaml) {
    return project.run(yaml).audit().orElseThrow();
  }

  AuditReport refused(String yaml) {
    RunState state = project.attempt(yaml, Map.of(), false);
    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.REFUSED);
    return state.audit().orElseThrow();
  }

  AuditReport publish(AuditReport report) {
    return audits.publish(report.branch(), new Cancellation());
  }

  AuditReport auditAgain(AuditReport report) {
    return audits.audit(report.branch(), false, new Cancellation());
  }

  /** Runs SQL in which STAGED stands for the table on the staging branch. */
  List<String> mend(AuditReport report, String sql) {
    return project.sql(sql.replace("STAGED", "shop.orders.branch_" + report.branch()));
  }

  List<String> orders() {
    return project.sql("FROM shop.orders ORDER BY ALL");
  }

  List<String> refs() {
    return project.sql("SELECT name FROM shop.orders.refs ORDER BY ALL");
  }

  static List<String> lines(AuditReport report) {
    return report.results().stream()
        .map(rule -> rule.verdict() + " " + rule.title() + ": " + rule.finding())
        .toList();
  }

  List<String> failingRows(AuditReport report, int rule) {
    return project.sql(
        audits.failingRows(report.branch(), report.results().get(rule)) + " ORDER BY ALL");
  }
}
