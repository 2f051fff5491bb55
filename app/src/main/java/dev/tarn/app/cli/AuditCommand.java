package dev.tarn.app.cli;

import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.workspace.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "audit",
    description = "List the staged runs, show one's report, or audit it again.",
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  tarn audit",
      "  tarn audit audit_orders_7",
      "  tarn audit audit_orders_7 --rows 3 --format csv",
      "  tarn audit audit_orders_7 --again"
    })
final class AuditCommand extends ProjectCommand {
  @Parameters(paramLabel = "BRANCH", arity = "0..1", description = "A run's staging branch.")
  private @Nullable String staged;

  @Option(names = "--again", description = "Check the rules on the branch as it is now.")
  private boolean again;

  @Option(
      names = "--new-rules",
      description = "As --again, with the rules that the pipeline's file has now.")
  private boolean newRules;

  @Option(
      names = "--rows",
      paramLabel = "RULE",
      description = "Print the rows that failed the rule with this number.")
  private @Nullable Integer rule;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private Format format = Format.TABLE;

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    Audits audits = workspace.audits();
    boolean rechecks = again || newRules;
    if (staged == null && !rechecks && rule == null) {
      print("CALL audit_reports()", workspace, terminal, cancellation);
      return Cli.DONE;
    }
    String branch = staged == null ? onlyWaiting(audits) : staged;
    AuditReport report =
        rechecks ? audits.audit(branch, newRules, cancellation) : audits.report(branch);
    if (rule != null) {
      print(audits.failingRows(branch, withRows(report, rule)), workspace, terminal, cancellation);
    } else if (format != Format.TABLE) {
      print("CALL audit_reports(" + Sql.text(branch) + ")", workspace, terminal, cancellation);
    } else {
      AuditText.conclude(report, workspace, terminal, cancellation);
    }
    return rechecks && report.state() == AuditReport.State.FAILED ? Cli.REFUSED : Cli.DONE;
  }

  /** The branch that is meant where none is named. */
  static String onlyWaiting(Audits audits) {
    List<String> waiting =
        audits.reports().stream()
            .filter(report -> report.state().isOpen())
            .map(AuditReport::branch)
            .toList();
    if (waiting.size() != 1) {
      throw TarnException.invalid(
          waiting.isEmpty()
              ? "No staged run is waiting."
              : "%s staged runs are waiting. Name one, such as %s; `tarn audit` lists them."
                  .formatted(waiting.size(), waiting.getFirst()));
    }
    return waiting.getFirst();
  }

  private static RuleResult withRows(AuditReport report, int number) {
    if (number < 1 || number > report.results().size()) {
      throw TarnException.invalid(
          "There is no rule %s. `tarn audit %s` numbers them.".formatted(number, report.branch()));
    }
    RuleResult result = report.results().get(number - 1);
    if (result.rowsFile().isEmpty()) {
      throw TarnException.invalid(
          "Rule %s, %s, has no failing rows: %s."
              .formatted(number, result.title(), result.finding()));
    }
    return result;
  }

  private void print(
      String sql, Workspace workspace, Terminal terminal, Cancellation cancellation) {
    workspace.sql(
        sql, (result, _) -> format.print(result, new OutputLines(terminal.out())), cancellation);
  }
}
