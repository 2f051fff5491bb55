package dev.tarn.app.ide.audit;

import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.ToolTab;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.audit.AuditScene;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;

/** The staged runs of a project, or of one table, and the one that is looked at. */
public final class OpenAudits implements ToolTab {
  public static final String KEY = "audits";

  /** A report with its picture. */
  record Shown(AuditReport report, AuditScene scene) {}

  private record Loaded(List<AuditReport> reports, Optional<Shown> shown) {}

  private final OpenProject project;
  private final Optional<TableName> table;
  private final Latest loading;
  private final Subscription changes;
  private final ReadOnlyObjectWrapper<List<AuditReport>> reports =
      new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<Optional<Shown>> shown =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyObjectWrapper<Optional<RuleResult>> rule =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyBooleanWrapper empty = new ReadOnlyBooleanWrapper();
  private String chosen = "";

  /** With a {@code table}, only the runs that wrote it are listed. */
  OpenAudits(OpenProject project, Optional<TableName> table) {
    this.project = project;
    this.table = table;
    loading = new Latest(project.services().background());
    changes = project.lake().onChange(this::load);
    load();
  }

  @Override
  public String key() {
    return KEY;
  }

  @Override
  public String icon() {
    return "shield";
  }

  @Override
  public String title() {
    return "Audits";
  }

  @Override
  public ObservableValue<String> summary() {
    return reports.map(
        all ->
            Counts.of(all.stream().filter(report -> report.state().isOpen()).count(), "staged run")
                + " waiting");
  }

  /** Those that wait come first, and then the newest. */
  ObservableValue<List<AuditReport>> reports() {
    return reports.getReadOnlyProperty();
  }

  ObservableValue<Optional<Shown>> shown() {
    return shown.getReadOnlyProperty();
  }

  /** The rule whose failing rows are shown. */
  ObservableValue<Optional<RuleResult>> rule() {
    return rule.getReadOnlyProperty();
  }

  /** Whether it is known that there is no report. */
  ObservableValue<Boolean> empty() {
    return empty.getReadOnlyProperty();
  }

  void choose(String branch) {
    if (!branch.equals(chosen)) {
      chosen = branch;
      load();
    }
  }

  void choose(RuleResult next) {
    rule.set(Optional.of(next));
  }

  @Override
  public void dispose() {
    changes.unsubscribe();
    loading.cancel();
  }

  private void load() {
    String wanted = chosen;
    loading.start(Duration.ZERO, _ -> read(wanted), this::take, project.services()::report);
  }

  private Loaded read(String wanted) {
    List<AuditReport> all =
        project.workspace().audits().reports().stream()
            .filter(report -> table.isEmpty() || report.table(table.get()).isPresent())
            .sorted(Comparator.comparing(report -> !report.state().isOpen()))
            .toList();
    LakeView lake = project.workspace().lake().view();
    return new Loaded(
        all,
        Stream.concat(all.stream().filter(report -> report.branch().equals(wanted)), all.stream())
            .findFirst()
            .map(report -> new Shown(report, AuditScene.of(report, lake::describe))));
  }

  private void take(Loaded loaded) {
    Optional<AuditReport> report = loaded.shown().map(Shown::report);
    boolean isNews = !report.equals(shown.get().map(Shown::report));
    chosen = report.map(AuditReport::branch).orElse("");
    empty.set(loaded.reports().isEmpty());
    reports.set(loaded.reports());
    if (isNews) {
      // A rule of one report must never be shown with another.
      rule.set(Optional.empty());
    }
    shown.set(loaded.shown());
    if (isNews) {
      rule.set(report.flatMap(OpenAudits::mostTelling));
    }
  }

  /** The first of the worst rules, and of those one with rows to show. */
  private static Optional<RuleResult> mostTelling(AuditReport report) {
    return report.results().stream()
        .filter(result -> result.verdict() != RuleResult.Verdict.PASSED)
        .max(
            Comparator.comparing(RuleResult::verdict)
                .thenComparing(result -> result.failing() > 0));
  }
}
