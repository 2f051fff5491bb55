package dev.tarn.app.cli;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.StagedTable;
import dev.tarn.engine.workspace.Workspace;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Audit reports for the terminal. */
final class AuditText {
  private static final int ROWS_SHOWN = 5;
  private static final int WIDEST_TITLE = 56;

  private AuditText() {}

  /** Prints each rule with its count and its first failing rows, and then what can be done. */
  static void print(
      AuditReport report, Workspace workspace, PrintWriter out, Cancellation cancellation) {
    List<RuleResult> results = report.results();
    int width = results.stream().mapToInt(result -> Cells.width(title(result))).max().orElse(0);
    for (StagedTable table : report.tables()) {
      out.println(heading(report, table));
      for (int i = 0; i < results.size(); i++) {
        RuleResult result = results.get(i);
        if (result.table().equals(table.table())) {
          out.printf(
              Locale.ROOT,
              "  %2d %s  %s%s  %s%n",
              i + 1,
              mark(result.verdict()),
              title(result),
              " ".repeat(width - Cells.width(title(result))),
              Cells.printable(result.finding()));
          if (!result.rowsFile().isEmpty()) {
            printRows(report, i, workspace, out, cancellation);
          }
        }
      }
    }
    out.println(report.describe());
    if (!report.remark().isEmpty()) {
      out.println(report.remark());
    }
  }

  /** Prints the commands that take a waiting run further. */
  static void printRemedies(AuditReport report, PrintWriter out) {
    String branch = report.branch();
    if (report.state().isOpen() && !report.canBePublished()) {
      out.println(report.streamRemedy());
      return;
    }
    if (report.state() == AuditReport.State.FAILED) {
      out.println("  mend it:      tarn sql --branch " + branch + " 'UPDATE or DELETE …'");
      out.println("  audit again:  tarn audit " + branch + " --again");
    }
    if (report.state().isOpen()) {
      out.println("  publish:      tarn publish " + branch);
      out.println("  or discard:   tarn discard " + branch);
    }
  }

  /** Prints a report that has just changed, and returns the exit status. */
  static int conclude(
      AuditReport report, Workspace workspace, Terminal terminal, Cancellation cancellation) {
    print(report, workspace, terminal.out(), cancellation);
    terminal.out().flush();
    printRemedies(report, terminal.err());
    return report.state() == AuditReport.State.FAILED ? Cli.REFUSED : Cli.DONE;
  }

  private static String heading(AuditReport report, StagedTable table) {
    return "%s: %s on %s%s%s"
        .formatted(
            table.table(),
            table.describe(),
            report.branch(),
            report.isMended(table) ? ", mended since" : "",
            table.audits().isEmpty() ? ", with no audit of its own" : "");
  }

  private static void printRows(
      AuditReport report,
      int rule,
      Workspace workspace,
      PrintWriter out,
      Cancellation cancellation) {
    RuleResult result = report.results().get(rule);
    Consumer<String> lines = line -> out.println("             " + line);
    try {
      Rows rows =
          workspace.failingRows(
              report.branch(),
              result,
              cancellation,
              all -> all.first(RowRequest.first(ROWS_SHOWN)));
      TextTable table = new TextTable(rows.columns(), lines);
      rows.values().forEach(table::add);
      table.release();
      if (rows.more()) {
        lines.accept(
            "and %s more: tarn audit %s --rows %s"
                .formatted(
                    Counts.grouped(result.failing() - ROWS_SHOWN), report.branch(), rule + 1));
      }
    } catch (TarnException e) {
      cancellation.check();
      lines.accept(e.getMessage());
    }
  }

  private static String title(RuleResult result) {
    String title = Cells.printable(result.title());
    return title.codePointCount(0, title.length()) <= WIDEST_TITLE
        ? title
        : title.substring(0, title.offsetByCodePoints(0, WIDEST_TITLE - 1)) + "…";
  }

  private static String mark(RuleResult.Verdict verdict) {
    return switch (verdict) {
      case PASSED -> "✓ pass";
      case WARNED -> "! WARN";
      case FAILED -> "✗ FAIL";
    };
  }
}
