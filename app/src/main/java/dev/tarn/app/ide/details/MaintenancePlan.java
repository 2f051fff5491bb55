package dev.tarn.app.ide.details;

import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.Origins;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words the plan of a table's maintenance for its dialog. */
final class MaintenancePlan {
  private MaintenancePlan() {}

  /** Whether it deletes files from the disk. */
  static boolean destroys(Maintenance request) {
    return request instanceof Maintenance.Expire || request instanceof Maintenance.RemoveOrphans;
  }

  static Proposal of(Workspace workspace, Maintenance request, Cancellation cancellation) {
    MaintenanceReport plan = workspace.plan(request, cancellation);
    if (plan.isEmpty()) {
      return Proposal.nothing(plan.sentence());
    }
    Proposal proposal =
        Proposal.of(
                plan.sentence(),
                (stop, progress) -> {
                  if (destroys(request)) {
                    requireNoMore(plan, workspace.plan(request, stop));
                  }
                  return workspace.maintain(request, progress, stop).sentence();
                })
            .withFacts(facts(plan, destroys(request) ? "Deletes" : "Replaces"))
            .withListings(listings(workspace, request.table(), plan));
    return destroys(request) ? proposal.warning() : proposal;
  }

  /** A dialog can stay open for long, while snapshots are added and files grow old. */
  private static void requireNoMore(MaintenanceReport shown, MaintenanceReport now) {
    if (!new HashSet<>(shown.snapshots()).containsAll(now.snapshots())
        || !new HashSet<>(shown.paths()).containsAll(now.paths())) {
      throw TarnException.failed(
          "More would go than the plan said, so nothing was deleted. Look at the plan again.");
    }
  }

  private static List<Map.Entry<String, String>> facts(MaintenanceReport plan, String removal) {
    return Stream.of(
            Map.entry(removal, amounts(plan.removed())),
            Map.entry("Writes about", amounts(plan.added())))
        .filter(fact -> !fact.getValue().isEmpty())
        .toList();
  }

  private static String amounts(Map<MaintenanceReport.Kind, MaintenanceReport.Amount> byKind) {
    return new TreeMap<>(byKind)
        .entrySet().stream()
            .filter(kind -> kind.getValue().files() > 0)
            .map(kind -> kind.getValue().describe(kind.getKey().noun()))
            .collect(Collectors.joining(", "));
  }

  private static List<Proposal.Listing> listings(
      Workspace workspace, TableName table, MaintenanceReport plan) {
    Project project = workspace.project();
    Set<Long> expired = Set.copyOf(plan.snapshots());

    Stream<List<String>> snapshots =
        workspace.lake().view().describe(table).stream()
            .flatMap(info -> info.snapshots().stream())
            .filter(snapshot -> expired.contains(snapshot.id()))
            .map(
                snapshot ->
                    List.of(
                        Origins.time(snapshot.committedAt(), project.zone()),
                        snapshot.operation(),
                        Long.toString(snapshot.id())));
    Stream<List<String>> groups =
        plan.groups().stream()
            .filter(group -> !group.partition().isEmpty())
            .map(
                group ->
                    List.of(
                        group.partition(),
                        new MaintenanceReport.Amount(
                                group.inputs().size(),
                                group.inputs().stream()
                                    .mapToLong(MaintenanceReport.Input::bytes)
                                    .sum())
                            .describe("file"),
                        group.outputs().describe("file")));
    return Stream.of(
            Proposal.Listing.of("By partition", List.of("partition", "now", "afterwards"), groups),
            Proposal.Listing.of(
                "Snapshots that expire", List.of("committed", "operation", "id"), snapshots),
            Proposal.Listing.of(
                "Files that are deleted",
                List.of("path"),
                plan.paths().stream().map(path -> List.of(project.relative(path)))))
        .filter(listing -> !listing.rows().values().isEmpty())
        .toList();
  }
}
