package dev.tarn.app.ide.details;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableDetails;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.visualizer.history.Origins;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table's branches and tags, and how long each is kept. */
public final class RefsPage extends Page<TableDetails> {
  private record Line(TableInfo.Ref ref, String committed, RefChange.Retention retention) {}

  public RefsPage(OpenTable open, OpenProject project) {
    super(open, project, (workspace, _) -> workspace.lake().view().details(open.name()));
    EntryTable<Line> list =
        new EntryTable<Line>("Branches and tags", line -> line.ref().name())
            .column("Name", 190, line -> line.ref().name(), "code")
            .column("Kind", 80, line -> LakeRef.kind(line.ref().isBranch()), "quiet")
            .column("Snapshot", 180, line -> Long.toString(line.ref().snapshot()), "code")
            .column("Committed", 170, Line::committed)
            .column(
                "Kept for",
                100,
                line -> line.retention().refAge().map(Durations::spell).orElse("default"))
            .column("Keeps snapshots", 200, RefsPage::snapshots);
    list.setPlaceholder(Parts.label("Main begins with the table's first snapshot.", "muted"));
    content
        .getChildren()
        .addAll(
            bar(
                Parts.label("Retention takes effect when snapshots are expired.", "muted"),
                button("New branch…", TableAction.CREATE_BRANCH),
                button("New tag…", TableAction.CREATE_TAG),
                button("Retention…", TableAction.SET_RETENTION, list, _ -> true),
                button(
                    "Delete…",
                    TableAction.DELETE_REF,
                    list,
                    line -> !line.ref().name().equals(TableVersion.MAIN))),
            Parts.growing(list));

    follow(details -> list.show(lines(details, open.zone())));
  }

  private static List<Line> lines(TableDetails details, ZoneId zone) {
    Map<Long, Instant> times =
        details.info().snapshots().stream()
            .collect(Collectors.toMap(SnapshotInfo::id, SnapshotInfo::committedAt));
    return details.info().refs().stream()
        .sorted(Comparator.comparing(ref -> !ref.name().equals(TableVersion.MAIN)))
        .map(
            ref ->
                new Line(
                    ref,
                    Origins.time(Objects.requireNonNull(times.get(ref.snapshot())), zone),
                    Objects.requireNonNull(details.retention().get(ref.name()))))
        .toList();
  }

  private static String snapshots(Line line) {
    String own =
        Stream.of(
                line.retention().snapshots().map(count -> "at least " + count),
                line.retention().snapshotAge().map(age -> "for " + Durations.spell(age)))
            .flatMap(Optional::stream)
            .collect(Collectors.joining(", "));
    return own.isEmpty() && line.ref().isBranch() ? "default" : own;
  }
}
