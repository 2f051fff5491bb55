package dev.tarn.app.ide.project;

import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;

/** A table in a tab: its history, and the snapshot that is being looked at. */
public final class OpenTable implements EditorTab {
  /** What the tab has to show. */
  public sealed interface Shown {
    /** Nothing, for a reason that is fit to show. */
    record Nothing(String reason) implements Shown {}

    /**
     * One state of the table; without a snapshot it is a table that has none yet.
     *
     * @param altered the table's columns, if this is its current state and no snapshot has them yet
     */
    record Version(Optional<SnapshotInfo> snapshot, String caption, List<Column> altered)
        implements Shown {}
  }

  private record Loaded(TableInfo info, History history, List<Column> altered) {}

  private final Workspace workspace;
  private final TableName name;
  private final Latest describing;
  private final Latest typing;
  private final ReadOnlyObjectWrapper<History> history =
      new ReadOnlyObjectWrapper<>(new History(List.of(), 1));
  private final ReadOnlyObjectWrapper<Shown> shown =
      new ReadOnlyObjectWrapper<>(new Shown.Nothing("Reading the table…"));
  private final ReadOnlyObjectWrapper<List<Column>> columns =
      new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyStringWrapper summary = new ReadOnlyStringWrapper("");
  private OptionalLong current = OptionalLong.empty();
  private List<Column> altered = List.of();

  OpenTable(Background background, Workspace workspace, TableName name) {
    this.workspace = workspace;
    this.name = name;
    this.describing = new Latest(background);
    this.typing = new Latest(background);
    refresh();
  }

  public TableName name() {
    return name;
  }

  @Override
  public String title() {
    return name.toString();
  }

  @Override
  public ObservableValue<String> summary() {
    return summary.getReadOnlyProperty();
  }

  /** The zone in which to show times. */
  public ZoneId zone() {
    return workspace.project().zone();
  }

  public ReadOnlyObjectProperty<History> history() {
    return history.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<Shown> shown() {
    return shown.getReadOnlyProperty();
  }

  /** The columns of what is shown; none until they are known. */
  public ReadOnlyObjectProperty<List<Column>> columns() {
    return columns.getReadOnlyProperty();
  }

  /** The commit whose snapshot is shown. */
  public Optional<Commit> picked() {
    return commit(id(shown.get()));
  }

  public boolean isCurrent(SnapshotInfo snapshot) {
    return current.equals(OptionalLong.of(snapshot.id()));
  }

  public void pick(Commit commit) {
    show(
        new Shown.Version(
            Optional.of(commit.snapshot()),
            commit.caption(),
            isCurrent(commit.snapshot()) ? altered : List.of()));
  }

  /** Reads a version's rows, on any thread. It stays with that version whatever is picked later. */
  public BiFunction<RowRequest, Cancellation, Rows> rows(Shown.Version version) {
    return (request, cancellation) -> workspace.rows(name, version(version), request, cancellation);
  }

  /** The query for the rows that are shown. */
  public String query() {
    boolean isAltered =
        shown.get() instanceof Shown.Version version && !version.altered().isEmpty();
    OptionalLong id = isAltered ? OptionalLong.empty() : id(shown.get());
    return "SELECT * FROM "
        + Sql.name(name.namespace())
        + "."
        + Sql.name(name.name())
        + (id.isPresent() ? " VERSION AS OF " + id.getAsLong() : "");
  }

  @Override
  public void dispose() {
    describing.cancel();
    typing.cancel();
  }

  /** Reads the table again. Whoever was looking at its current snapshot follows it to the new. */
  void refresh() {
    describing.start(
        Duration.ZERO,
        _ -> load(workspace.lake().view()),
        loaded ->
            loaded.ifPresentOrElse(
                this::take, () -> lose("The lake has no table " + name + " now.")),
        failure -> lose(failure.getMessage()));
  }

  private Optional<Loaded> load(LakeView view) {
    return view.describe(name)
        .map(
            info -> {
              boolean isRecorded =
                  info.currentSnapshot().stream()
                      .mapToObj(id -> view.scan(name, new TableVersion.Named(Long.toString(id))))
                      .anyMatch(scan -> scan.columns().equals(info.columns()));
              return new Loaded(info, History.of(info), isRecorded ? List.of() : info.columns());
            });
  }

  private void take(Loaded loaded) {
    TableInfo info = loaded.info();
    OptionalLong before = id(shown.get());
    boolean following = before.equals(current);
    current = info.currentSnapshot();
    altered = loaded.altered();
    history.set(loaded.history());
    summary.set(
        name
            + " · format "
            + info.formatVersion()
            + " · "
            + Counts.of(info.snapshots().size(), "snapshot")
            + (info.partitioning().isEmpty()
                ? ""
                : " · partitioned by " + String.join(", ", info.partitioning())));
    commit(following ? current : before)
        .or(() -> commit(current))
        .ifPresentOrElse(
            this::pick,
            () -> show(new Shown.Version(Optional.empty(), "No snapshots yet", altered)));
  }

  private void lose(String reason) {
    current = OptionalLong.empty();
    history.set(new History(List.of(), 1));
    summary.set(name.toString());
    show(new Shown.Nothing(reason));
  }

  private void show(Shown next) {
    if (next.equals(shown.get())) {
      return;
    }
    typing.cancel();
    columns.set(List.of());
    shown.set(next);
    if (next instanceof Shown.Version version) {
      typing.start(
          Duration.ZERO,
          _ -> workspace.lake().view().scan(name, version(version)).columns(),
          columns::set,
          failure -> shown.set(new Shown.Nothing(failure.getMessage())));
    }
  }

  private Optional<Commit> commit(OptionalLong id) {
    return history.get().commits().stream()
        .filter(commit -> id.equals(OptionalLong.of(commit.snapshot().id())))
        .findFirst();
  }

  private static OptionalLong id(Shown shown) {
    return shown instanceof Shown.Version version && version.snapshot().isPresent()
        ? OptionalLong.of(version.snapshot().get().id())
        : OptionalLong.empty();
  }

  private static TableVersion version(Shown.Version shown) {
    return shown
        .snapshot()
        .filter(_ -> shown.altered().isEmpty())
        .<TableVersion>map(snapshot -> new TableVersion.Named(Long.toString(snapshot.id())))
        .orElse(TableVersion.CURRENT);
  }
}
