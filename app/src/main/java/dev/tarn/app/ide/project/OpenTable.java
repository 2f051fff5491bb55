package dev.tarn.app.ide.project;

import static java.util.stream.Collectors.toSet;

import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.History;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;

/** A table in a tab: what it is now, and where in its history the user stands. */
public final class OpenTable implements EditorTab {
  private record Loaded(LakeView lake, TableInfo info, History history) {}

  private final Workspace workspace;
  private final TableName name;
  private final Latest describing;
  private final List<Runnable> closers = new ArrayList<>();
  private final ReadOnlyObjectWrapper<Optional<Viewpoint>> viewpoint =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyObjectWrapper<History> history = new ReadOnlyObjectWrapper<>(History.NONE);
  private final ReadOnlyStringWrapper absence = new ReadOnlyStringWrapper("Reading the table…");
  private final ReadOnlyObjectWrapper<Optional<Notice>> notice =
      new ReadOnlyObjectWrapper<>(Optional.empty());

  /** The branch asked for, which the table may not have yet. */
  private String wanted = TableVersion.MAIN;

  public OpenTable(Background background, Workspace workspace, TableName name) {
    this.workspace = workspace;
    this.name = name;
    this.describing = new Latest(background);
    refresh();
  }

  public TableName name() {
    return name;
  }

  public Workspace workspace() {
    return workspace;
  }

  @Override
  public String title() {
    return name.toString();
  }

  @Override
  public ObservableValue<String> summary() {
    return info().map(info -> info.map(OpenTable::describe).orElse(title()));
  }

  /** The zone in which to show times. */
  public ZoneId zone() {
    return workspace.project().zone();
  }

  /** All of the values below, changing as one. Empty until the table is read, or if it can't be. */
  public ReadOnlyObjectProperty<Optional<Viewpoint>> viewpoint() {
    return viewpoint.getReadOnlyProperty();
  }

  /** Why there is no {@link #viewpoint}, in words fit to show. */
  public ReadOnlyStringProperty absence() {
    return absence.getReadOnlyProperty();
  }

  /** The table's metadata, which follows every commit by any process. */
  public ObservableValue<Optional<TableInfo>> info() {
    return viewpoint.map(at -> at.map(Viewpoint::info));
  }

  public ReadOnlyObjectProperty<History> history() {
    return history.getReadOnlyProperty();
  }

  /** The branch that is checked out: main, if the table lacks the one asked for. */
  public ObservableValue<String> branch() {
    return viewpoint.map(at -> at.map(Viewpoint::branch).orElse(TableVersion.MAIN));
  }

  /** See {@link Viewpoint#line}. */
  public ObservableValue<List<SnapshotInfo>> line() {
    return viewpoint.map(at -> at.map(Viewpoint::line).orElse(List.of()));
  }

  public ObservableValue<Optional<SnapshotInfo>> chosen() {
    return viewpoint.map(at -> at.flatMap(Viewpoint::chosen));
  }

  /** The second snapshot, if the user has picked one to compare the chosen one with. */
  public ObservableValue<Optional<SnapshotInfo>> compared() {
    return viewpoint.map(at -> at.flatMap(Viewpoint::compared));
  }

  /** What has happened to the snapshots that were being looked at. */
  public ReadOnlyObjectProperty<Optional<Notice>> notice() {
    return notice.getReadOnlyProperty();
  }

  /** Goes to a snapshot on any branch. One that the table does not have is ignored. */
  public void choose(long snapshot) {
    move(at -> at.at(snapshot).orElse(at));
  }

  public void compare(long snapshot) {
    move(at -> at.comparedWith(Optional.of(snapshot)));
  }

  public void stopComparing() {
    move(at -> at.comparedWith(Optional.empty()));
  }

  /** Keeps the chosen snapshot as the one to compare others with, or ends a comparison. */
  public void toggleComparing() {
    move(
        at ->
            at.comparedWith(
                at.chosen().filter(_ -> at.compared().isEmpty()).map(SnapshotInfo::id)));
  }

  /** Goes to the head of a branch, and follows it from now on. */
  public void checkOut(String branch) {
    wanted = branch;
    move(at -> Viewpoint.atHead(at.lake(), at.info(), branch));
  }

  /** Goes back to the head of the branch that is checked out. */
  public void goToHead() {
    checkOut(wanted);
  }

  /** The query for the rows that are shown. */
  public String query() {
    return "SELECT * FROM "
        + SqlText.spell(name)
        + viewpoint.get().flatMap(this::version).map(id -> " VERSION AS OF " + id).orElse("");
  }

  /** The snapshot's id, unless it would give other columns than are shown. */
  private Optional<String> version(Viewpoint at) {
    return at.chosen()
        .map(snapshot -> Long.toString(snapshot.id()))
        .map(
            id ->
                at.lake().columnChanges(name, new TableVersion.Named(id), at.version()).isEmpty()
                    ? id
                    : Sql.text(at.branch()));
  }

  /** Reads the table again. Whoever stood at the head of the branch follows it. */
  public void refresh() {
    describing.start(
        Duration.ZERO,
        _ -> {
          LakeView lake = workspace.lake().view();
          return lake.describe(name)
              .map(info -> new Loaded(lake, info, History.of(info, workspace.audits().reports())));
        },
        loaded ->
            loaded.ifPresentOrElse(
                this::take, () -> lose("The lake has no table " + name + " now.")),
        failure -> lose(failure.getMessage()));
  }

  /** Has something done when the tab closes, such as stopping a view's background work. */
  public void onClose(Runnable action) {
    closers.add(action);
  }

  @Override
  public void dispose() {
    describing.cancel();
    closers.forEach(Runnable::run);
  }

  private void move(UnaryOperator<Viewpoint> step) {
    Optional<Viewpoint> next = viewpoint.get().map(step);
    if (!next.equals(viewpoint.get())) {
      notice.set(Optional.empty());
      viewpoint.set(next);
    }
  }

  private void take(Loaded loaded) {
    Optional<Viewpoint> before = viewpoint.get();
    if (before.filter(at -> at.info().equals(loaded.info())).isPresent()) {
      // An audit can pass or fail without a commit.
      if (!history.get().commits().equals(loaded.history().commits())) {
        history.set(loaded.history());
      }
      return;
    }
    Viewpoint head = Viewpoint.atHead(loaded.lake(), loaded.info(), wanted);
    Viewpoint next = before.filter(at -> !at.isAtHead()).map(at -> stay(at, head)).orElse(head);
    Optional<Long> compared = before.flatMap(Viewpoint::compared).map(SnapshotInfo::id);
    next = next.comparedWith(compared);
    if (compared.isPresent() && next.compared().isEmpty()) {
      warn("Snapshot " + compared.get() + " has expired, so the comparison with it has ended.");
    }
    history.set(loaded.history());
    viewpoint.set(Optional.of(next));
  }

  /** The same snapshot in newer metadata, or else the next one that is left. */
  private Viewpoint stay(Viewpoint old, Viewpoint head) {
    Set<Long> retained = head.info().snapshots().stream().map(SnapshotInfo::id).collect(toSet());
    long was = old.chosen().orElseThrow().id();
    Optional<Viewpoint> next =
        old.line().stream()
            .skip(old.index())
            .map(SnapshotInfo::id)
            .filter(retained::contains)
            .findFirst()
            .flatMap(head.alongside(old)::at);
    if (!retained.contains(was)) {
      warn(
          "Snapshot %s expired while it was shown. This is %s."
              .formatted(
                  was,
                  next.isPresent() ? "the next one that is left" : "the head of " + head.branch()));
    }
    return next.orElse(head);
  }

  private void warn(String text) {
    Runnable dismiss = () -> notice.set(Optional.empty());
    notice.set(Optional.of(new Notice(Notice.Tone.WARNING, text, List.of(), Optional.of(dismiss))));
  }

  private void lose(String reason) {
    absence.set(reason);
    history.set(History.NONE);
    viewpoint.set(Optional.empty());
  }

  private static String describe(TableInfo info) {
    return info.name()
        + " · format "
        + info.formatVersion()
        + " · "
        + Counts.of(info.snapshots().size(), "snapshot")
        + (info.partitioning().isEmpty()
            ? ""
            : " · partitioned by " + String.join(", ", info.partitioning()));
  }
}
