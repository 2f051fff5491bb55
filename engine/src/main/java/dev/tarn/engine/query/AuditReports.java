package dev.tarn.engine.query;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists the staged runs, or what the rules of one of them found. */
final class AuditReports implements Procedure {
  static final Parameter<String> BRANCH = Parameter.text("branch");

  @Override
  public String name() {
    return "audit_reports";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(BRANCH.optional());
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    Audits audits = step.audits();
    return arguments
        .find(BRANCH)
        .map(branch -> rules(audits.report(branch), step))
        .orElseGet(() -> runs(audits.reports(), step));
  }

  /** A row for each rule of the last round. */
  static Outcome rules(AuditReport report, Step step) {
    List<Stream<?>> rows = new ArrayList<>();
    for (RuleResult rule : report.results()) {
      rows.add(
          Stream.of(
              rows.size() + 1,
              rule.table(),
              rule.node(),
              rule.title(),
              Sql.fold(rule.verdict().name()),
              rule.failing(),
              rule.finding(),
              rule.rowsFile().isEmpty() ? "" : step.audits().rowsFile(report.branch(), rule)));
    }
    return shown(
        List.of(
            number("number"),
            text("table"),
            text("audit"),
            text("rule"),
            text("verdict"),
            number("failing_rows"),
            text("finding"),
            text("rows_file")),
        rows,
        step);
  }

  private static Outcome runs(List<AuditReport> reports, Step step) {
    return shown(
        List.of(
            text("branch"),
            text("state"),
            new Column("staged_at", DataType.Simple.TIMESTAMPTZ),
            text("pipeline"),
            text("target"),
            text("tables"),
            text("rules")),
        reports.stream()
            .<Stream<?>>map(
                report ->
                    Stream.of(
                        report.branch(),
                        Sql.fold(report.state().name()),
                        report.started().truncatedTo(ChronoUnit.SECONDS),
                        report.pipeline(),
                        report.target(),
                        report.tables().stream()
                            .map(table -> table.table().toString())
                            .collect(joining(", ")),
                        report.results().isEmpty() ? "" : RuleResult.tally(report.results())))
            .toList(),
        step);
  }

  /** An empty text is NULL. */
  private static Outcome shown(List<Column> columns, List<Stream<?>> rows, Step step) {
    return new Outcome.Shown(
        Result.of(
            step.session(),
            columns,
            rows.stream()
                .map(
                    row ->
                        row.map(
                                value ->
                                    Optional.of(value.toString()).filter(text -> !text.isEmpty()))
                            .toList())
                .toList()));
  }

  private static Column text(String name) {
    return new Column(name, DataType.Simple.VARCHAR);
  }

  private static Column number(String name) {
    return new Column(name, DataType.Simple.BIGINT);
  }
}
