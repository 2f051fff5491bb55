package dev.tarn.app.cli;

import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.query.TableCondition;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.audit.AuditScene;
import dev.tarn.visualizer.chart.GrowthChart;
import dev.tarn.visualizer.files.ExpiryPreview;
import dev.tarn.visualizer.files.FileHistory;
import dev.tarn.visualizer.files.FileMap;
import dev.tarn.visualizer.graph.GraphStory;
import dev.tarn.visualizer.graph.Sight;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.metadata.MetadataScene;
import dev.tarn.visualizer.planning.Axes;
import dev.tarn.visualizer.planning.PlanningScene;
import dev.tarn.visualizer.scene.Scene;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The views that {@code tarn render} knows, and their names for its help. */
final class RenderViews implements Iterable<String> {
  /**
   * What is to be drawn.
   *
   * @param line the chosen snapshot and its ancestors, oldest first: a table's scenes have a step
   *     for each
   * @param options the command, for the options that only some views take
   */
  record Subject(
      Workspace workspace,
      LakeView lake,
      Optional<TableInfo> named,
      List<SnapshotInfo> line,
      RenderOptions options,
      Cancellation cancellation) {
    TableFiles files() {
      return workspace.lake().inspect(lake, table().name());
    }

    TableInfo table() {
      return named.orElseThrow(
          () -> TarnException.invalid("This view shows a table. Name one, as namespace.name."));
    }
  }

  private final Map<String, Function<Subject, Scene>> views = new LinkedHashMap<>();

  RenderViews() {
    views.put("graph", RenderViews::graph);
    views.put("metadata", subject -> new MetadataScene(subject.files(), subject.line()));
    views.put("files", RenderViews::files);
    views.put("planning", RenderViews::planning);
    views.put("audit", RenderViews::audit);
    views.put(
        "chart",
        subject -> new GrowthChart(subject.line(), -1, subject.workspace().project().zone()));
  }

  /** That of the table if one is named, else that of the lake. */
  private static Scene graph(Subject subject) {
    List<AuditReport> reports = subject.workspace().audits().reports();
    ZoneId zone = subject.workspace().project().zone();
    return subject.named().isPresent()
        ? new GraphStory(Sight.of(History.of(subject.table(), reports), zone), subject.line())
        : new GraphStory(Sight.of(History.ofLake(subject.lake().describeAll(), reports), zone));
  }

  private static Scene files(Subject subject) {
    Workspace main = subject.workspace().on(TableVersion.MAIN);
    ExpiryPreview expiry =
        new ExpiryPreview(
            subject.table().name(), request -> main.plan(request, subject.cancellation()));
    return new FileMap(
        new FileHistory(subject.files(), subject.line()),
        Optional.of(expiry).filter(_ -> subject.options().expiry));
  }

  private static Scene planning(Subject subject) {
    RenderOptions options = subject.options();
    List<Column> columns = Axes.candidates(subject.table().columns());
    if (options.axes.size() > 2) {
      throw TarnException.invalid("--axes takes one or two columns, as in --axes x,y.");
    }
    for (String axis : options.axes) {
      if (Column.find(columns, axis).isEmpty()) {
        throw TarnException.invalid(
            "%s has no column %s with bounds.%s"
                .formatted(
                    subject.table().name(),
                    axis,
                    Spelling.hint(axis, columns.stream().map(Column::name).toList())));
      }
    }
    TableCondition condition = new TableCondition(subject.table().name(), options.where);
    RowFilter filter = subject.workspace().filter(condition, subject.cancellation());
    return new PlanningScene(subject.files(), subject.line(), filter, options.axes);
  }

  /** The run that is named, else the latest, of the table if one is named. */
  private static Scene audit(Subject subject) {
    Audits audits = subject.workspace().audits();
    AuditReport report =
        subject
            .options()
            .staged
            .map(audits::report)
            .or(
                () ->
                    audits.reports().stream()
                        .filter(
                            run ->
                                subject.named().stream()
                                    .allMatch(table -> run.table(table.name()).isPresent()))
                        .findFirst())
            .orElseThrow(
                () ->
                    TarnException.invalid(
                        "There is no audited run to draw. Run a pipeline that has an audit."));
    return AuditScene.of(report, subject.lake()::describe);
  }

  Function<Subject, Scene> named(String name) {
    Function<Subject, Scene> view = views.get(name);
    if (view == null) {
      throw TarnException.invalid(
          "There is no view " + name + "." + Spelling.hint(name, views.keySet()));
    }
    return view;
  }

  @Override
  public Iterator<String> iterator() {
    return views.keySet().iterator();
  }
}
