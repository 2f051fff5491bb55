package dev.tarn.app.ide.project;

import dev.tarn.app.ide.preferences.StoredValues;
import dev.tarn.app.ide.task.Renewal;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.util.Subscription;

/** The lake as the window sees it: the branch that is checked out, and news of changes. */
public final class OpenLake {
  private static final String BRANCH = "branch";

  /** {@code tables} is empty if the branch is not among {@code refs}. */
  private record Listing(List<LakeRef> refs, Optional<List<TableName>> tables) {}

  /**
   * What was last done to the lake's branches and tags.
   *
   * @param done says so in a sentence
   * @param branch the one that was checked out before
   */
  public record LastAction(String done, RefOperation undo, String branch) {}

  private final AtomicReference<Optional<LastAction>> lastAction =
      new AtomicReference<>(Optional.empty());
  private final Services services;
  private final Workspace workspace;
  private final Runnable refresh;
  private final StoredValues store;
  private final Renewal listing;
  private final ReadOnlyStringWrapper branch = new ReadOnlyStringWrapper(TableVersion.MAIN);
  private final ReadOnlyObjectWrapper<List<LakeRef>> refs = new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<List<TableName>> tables =
      new ReadOnlyObjectWrapper<>(List.of());
  private final List<Runnable> listeners = new ArrayList<>();

  /** Checks out the branch that the project was last on, ahead of any later work of the disk's. */
  OpenLake(Services services, Workspace workspace, Runnable refresh) {
    this.services = services;
    this.workspace = workspace;
    this.refresh = refresh;
    this.listing = new Renewal(services.background());
    Path file = services.folders().state(workspace.project().folder(), "lake");
    this.store = new StoredValues(file, services.disk(), services::report);
    services
        .disk()
        .start(
            () -> StoredValues.read(file).getOrDefault(BRANCH, TableVersion.MAIN),
            this::checkOut,
            services::report);
  }

  /**
   * The branch that runs, previews, table tabs and the console read and write, or a tag to read.
   */
  public ReadOnlyStringProperty branch() {
    return branch.getReadOnlyProperty();
  }

  /** The workspace on that branch. It stays on it, whatever is checked out later. */
  public Workspace workspace() {
    return workspace.on(branch.get());
  }

  /** Main, and then every branch and tag. None until the lake has been read. */
  public ReadOnlyObjectProperty<List<LakeRef>> refs() {
    return refs.getReadOnlyProperty();
  }

  /** The tables on the branch. */
  public ReadOnlyObjectProperty<List<TableName>> tables() {
    return tables.getReadOnlyProperty();
  }

  /** Set by the thread that did it. */
  public AtomicReference<Optional<LastAction>> lastAction() {
    return lastAction;
  }

  public void checkOut(String name) {
    if (!name.equals(branch.get())) {
      listing.cancel();
      branch.set(name);
      store.write(Map.of(BRANCH, name));
      changed();
    }
  }

  /** Calls {@code listener} after a commit by any process, and after a check-out. */
  public Subscription onChange(Runnable listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** Looks for commits now, not within the next second. Call it after changing the lake. */
  public void refresh() {
    refresh.run();
  }

  void changed() {
    Lake lake = workspace().lake();
    listing.start(_ -> list(lake), this::take, services::report);
    List.copyOf(listeners).forEach(Runnable::run);
  }

  void close() {
    listing.cancel();
  }

  private static Listing list(Lake lake) {
    LakeView view = lake.on(TableVersion.MAIN).view();
    List<LakeRef> refs = view.refs();
    return new Listing(
        refs,
        refs.stream()
            .filter(ref -> ref.name().equals(lake.branch()))
            .findFirst()
            .map(ref -> view.on(ref.name()).tables()));
  }

  private void take(Listing found) {
    refs.set(found.refs());
    found.tables().ifPresentOrElse(tables::set, this::fallBack);
  }

  /** With a dialog, so that nothing meant for the branch is run on main unawares. */
  private void fallBack() {
    String gone = branch.get();
    checkOut(TableVersion.MAIN);
    services
        .prompts()
        .ask("You are on main now", "The lake no longer has " + gone + ", which was checked out.");
  }
}
