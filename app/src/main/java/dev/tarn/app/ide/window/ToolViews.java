package dev.tarn.app.ide.window;

import dev.tarn.app.ide.audit.AuditActions;
import dev.tarn.app.ide.audit.AuditsView;
import dev.tarn.app.ide.audit.OpenAudits;
import dev.tarn.app.ide.console.ConsoleView;
import dev.tarn.app.ide.console.OpenConsole;
import dev.tarn.app.ide.graph.GraphView;
import dev.tarn.app.ide.graph.OpenLakeGraph;
import dev.tarn.app.ide.graph.OpenRun;
import dev.tarn.app.ide.graph.RunView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.ToolTab;
import dev.tarn.engine.table.AuditReport;
import javafx.scene.Node;

/** Knows each kind of {@link ToolTab}: its view, and how to open it again in a later session. */
final class ToolViews {
  private ToolViews() {}

  static Node of(ToolTab tab, OpenProject project) {
    return switch (tab) {
      case OpenAudits audits -> new AuditsView(audits, project);
      case OpenConsole console -> new ConsoleView(console, project);
      case OpenLakeGraph lake -> GraphView.of(lake, project);
      case OpenRun run -> new RunView(run, project);
      default -> Parts.label("There is no view for " + tab.title() + ".", "muted");
    };
  }

  /** A kind that is not named here stays closed. A staging branch's name stands for its report. */
  static void reopen(String key, OpenProject project) {
    OpenLakeGraph.reopen(key, project);
    OpenRun.reopen(key, project);
    if (key.equals(OpenConsole.KEY)) {
      OpenConsole.open(project);
    } else if (key.equals(OpenAudits.KEY)) {
      AuditActions.open(project);
    } else if (AuditReport.isStagingBranch(key)) {
      AuditActions.open(project, key);
    }
  }
}
