package dev.tarn.app.ide.project;

import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.util.Subscription;

/** The lake as the window sees it: the branch that is checked out, and news of changes. */
public final class OpenLake {
  private final Workspace workspace;
  private final Runnable refresh;
  private final ReadOnlyStringWrapper branch = new ReadOnlyStringWrapper(TableVersion.MAIN);
  private final List<Runnable> listeners = new ArrayList<>();

  OpenLake(Workspace workspace, Runnable refresh) {
    this.workspace = workspace;
    this.refresh = refresh;
  }

  /** The lake branch that runs, previews, table tabs and the console read and write. */
  public ReadOnlyStringProperty branch() {
    return branch.getReadOnlyProperty();
  }

  /** The workspace on that branch. It stays on it, whatever is checked out later. */
  public Workspace workspace() {
    return workspace;
  }

  public void checkOut(String name) {
    if (!name.equals(branch.get())) {
      branch.set(name);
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
    List.copyOf(listeners).forEach(Runnable::run);
  }
}
