package dev.tarn.app.ide.audit;

import dev.tarn.app.ide.console.OpenConsole;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.prompt.Answers;
import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.app.ide.prompt.PlanPrompt;
import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** What can be done with a staged run, from anywhere in the window. */
public final class AuditActions {
  private static final Entry NEW_RULES =
      Entry.flag("Use the rules that the pipeline has now", false);

  private AuditActions() {}

  /** Goes to the tab with all the reports. */
  public static OpenAudits open(OpenProject project) {
    return (OpenAudits)
        project.tabs().open(OpenAudits.KEY, () -> new OpenAudits(project, Optional.empty()));
  }

  /** Shows one run's report. */
  public static void open(OpenProject project, String branch) {
    open(project).choose(branch);
  }

  /**
   * Opens the console on a start for mending the table that broke {@code rule}, or else the first.
   */
  public static void mend(OpenProject project, AuditReport report, Optional<RuleResult> rule) {
    project
        .services()
        .background()
        .start(
            () -> mending(project.workspace().audits(), report, rule),
            script -> OpenConsole.open(project).draft(script),
            project.services()::report);
  }

  private static String mending(Audits audits, AuditReport report, Optional<RuleResult> rule) {
    TableName table = rule.map(RuleResult::table).orElse(report.tables().getFirst().table());
    String staged = SqlText.spell(table) + "." + SqlText.spell("branch_" + report.branch());
    String rows =
        rule.filter(found -> !found.rowsFile().isEmpty())
            .map(found -> Sql.text(audits.rowsFile(report.branch(), found)))
            .orElse(staged);
    return """
    -- %s
    SELECT * FROM %s;
    -- UPDATE %s SET ... WHERE ...;
    -- DELETE FROM %<s WHERE ...;
    CALL audit_staged(%s)\
    """
        .formatted(
            rule.map(found -> found.title() + ": " + found.finding())
                .orElse("The staged table")
                .replaceAll("\\R", " "),
            rows,
            staged,
            Sql.text(report.branch()));
  }

  public static void audit(OpenProject project, String branch) {
    Audits audits = project.workspace().audits();
    propose(
        project,
        branch,
        "Audit again",
        List.of(NEW_RULES),
        false,
        (answers, report) ->
            Proposal.of(
                "Checks the rules on the branch as it is now. No table changes.",
                (cancellation, _) ->
                    audits.audit(branch, answers.isOn(NEW_RULES), cancellation).explain()));
  }

  public static void publish(OpenProject project, String branch) {
    Audits audits = project.workspace().audits();
    propose(
        project,
        branch,
        "Publish",
        List.of(),
        false,
        (_, report) ->
            Proposal.of(
                "Checks the rules on %s and, if they hold, makes %s current on %s. If not, nothing changes."
                    .formatted(
                        report.state() == AuditReport.State.PASSED
                            ? "what passed the last audit"
                            : "the branch as it is now",
                        report.tables().size() == 1 ? "it" : "all its tables",
                        report.target()),
                (cancellation, _) -> audits.publish(branch, cancellation).orRefused()));
  }

  public static void discard(OpenProject project, String branch) {
    Audits audits = project.workspace().audits();
    propose(
        project,
        branch,
        "Discard",
        List.of(),
        true,
        (_, report) ->
            Proposal.of(
                    "Drops the branch with its rows and any mends, for good. %s stays as it is, and the report is kept."
                        .formatted(report.target()),
                    (cancellation, _) -> audits.discard(branch, cancellation))
                .warning());
  }

  private static void propose(
      OpenProject project,
      String branch,
      String verb,
      List<Entry> entries,
      boolean dangerous,
      BiFunction<Answers, AuditReport, Proposal> planner) {
    project.propose(
        new PlanPrompt.Request(
            verb + ": " + branch,
            "",
            entries,
            verb,
            dangerous,
            (answers, _) -> {
              AuditReport report = project.workspace().audits().report(branch);
              return report.state().isOpen()
                  ? planner.apply(answers, report).withFacts(facts(report))
                  : Proposal.nothing(report.describe());
            }));
  }

  private static List<Map.Entry<String, String>> facts(AuditReport report) {
    List<Map.Entry<String, String>> facts = new ArrayList<>();
    report
        .tables()
        .forEach(table -> facts.add(Map.entry(table.table().toString(), table.describe())));
    if (!report.results().isEmpty()) {
      facts.add(Map.entry("Last audit", RuleResult.tally(report.results())));
    }
    return facts;
  }
}
