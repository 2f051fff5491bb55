package dev.tarn.app.ide.project;

import dev.tarn.app.ide.preferences.StoredValues;
import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The open tabs of a project, which come back when it is next opened. */
public final class Tabs {
  private static final String OPEN = "open";
  private static final String ACTIVE = "active";
  private static final String TABLE = "table:";
  private static final String PIPELINE = "pipeline:";
  private static final String TOOL = "tool:";

  private final Services services;
  private final Workspace workspace;
  private final OpenLake lake;
  private final Project project;
  private final Runnable refresh;
  private final StoredValues store;
  private final ObservableList<EditorTab> all = FXCollections.observableArrayList();
  private final ObservableList<EditorTab> readOnly = FXCollections.unmodifiableObservableList(all);
  private final ReadOnlyObjectWrapper<Optional<EditorTab>> active =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyBooleanWrapper restoring = new ReadOnlyBooleanWrapper();
  private Consumer<String> reopenTool = _ -> {};
  private boolean closed;

  Tabs(Services services, Workspace workspace, OpenLake lake) {
    this.lake = lake;
    this.services = services;
    this.workspace = workspace;
    this.project = workspace.project();
    this.refresh = lake::refresh;
    this.store =
        new StoredValues(
            services.folders().tabs(project.folder()), services.disk(), services::report);
    lake.branch()
        .addListener((_, _, branch) -> pipelines().forEach(open -> open.editor().checkOut(branch)));
  }

  public ObservableList<EditorTab> all() {
    return readOnly;
  }

  public ReadOnlyObjectProperty<Optional<EditorTab>> active() {
    return active.getReadOnlyProperty();
  }

  /** Whether last time's tabs are still on their way, so that having none means nothing yet. */
  public ReadOnlyBooleanProperty restoring() {
    return restoring.getReadOnlyProperty();
  }

  public List<OpenPipeline> pipelines() {
    return only(OpenPipeline.class, all);
  }

  public void activate(EditorTab tab) {
    active.set(Optional.of(tab));
    remember();
  }

  /** Goes to the tab so many places to the right, wrapping round. */
  public void step(int places) {
    active
        .get()
        .ifPresent(tab -> activate(all.get(Math.floorMod(all.indexOf(tab) + places, all.size()))));
  }

  public void openPipeline(Path file) {
    openPipeline(file, _ -> {});
  }

  public void openTable(TableName table) {
    activate(
        find(TABLE + table)
            .orElseGet(() -> add(new OpenTable(services.background(), workspace, table))));
  }

  /** Goes to the tab with that {@link ToolTab#key}, which is made if it is not open. */
  public ToolTab open(String key, Supplier<ToolTab> make) {
    ToolTab tab = find(TOOL + key).map(ToolTab.class::cast).orElseGet(() -> add(make.get()));
    activate(tab);
    return tab;
  }

  /** Says how to open one of last time's tool tabs, given its key. */
  public void reopenToolsWith(Consumer<String> opener) {
    reopenTool = opener;
  }

  /** Closes a tab, after asking about its run and its unsaved work. */
  public void close(EditorTab tab) {
    Closing.confirm(services.prompts(), only(OpenPipeline.class, List.of(tab)), () -> drop(tab));
  }

  public void saveAll() {
    pipelines().forEach(open -> open.file().save(() -> {}));
  }

  List<OpenTable> tables() {
    return only(OpenTable.class, all);
  }

  Optional<OpenPipeline> pipeline(Path file) {
    return pipelines().stream().filter(open -> open.file().path().equals(file)).findFirst();
  }

  void openPipeline(Path file, Consumer<OpenPipeline> opened) {
    services
        .disk()
        .start(
            () -> PipelineFile.Found.read(project, services.folders(), file),
            found -> {
              if (!closed) {
                OpenPipeline open = pipeline(file).orElseGet(() -> add(found));
                activate(open);
                opened.accept(open);
              }
            },
            services.prompts().failure("“" + Project.pipelineName(file) + "” cannot be opened"));
  }

  /** Closes a tab without asking. */
  void drop(EditorTab tab) {
    int place = all.indexOf(tab);
    if (place < 0) {
      return;
    }
    if (active.get().equals(Optional.of(tab))) {
      active.set(
          all.size() == 1 ? Optional.empty() : Optional.of(all.get(place == 0 ? 1 : place - 1)));
    }
    all.remove(place);
    tab.dispose();
    remember();
  }

  void closeAll(Runnable done) {
    Runnable close =
        () -> {
          closed = true;
          all.forEach(EditorTab::dispose);
          done.run();
        };
    Closing.confirmActivities(
        services, () -> Closing.confirm(services.prompts(), pipelines(), close));
  }

  /** Opens last time's tabs and every pipeline with work to recover, or else the first pipeline. */
  void restore() {
    restoring.set(true);
    services
        .disk()
        .start(
            this::recall,
            stored -> {
              stored.keys().forEach(this::reopen);
              services
                  .disk()
                  .run(
                      () -> {},
                      () -> {
                        find(stored.active()).ifPresent(this::activate);
                        restoring.set(false);
                      },
                      services::report);
            },
            failure -> {
              restoring.set(false);
              services.report(failure);
            });
  }

  private record Stored(List<String> keys, String active) {}

  private Stored recall() {
    Map<String, String> stored = StoredValues.read(services.folders().tabs(project.folder()));
    List<String> existing = project.pipelines().stream().map(Tabs::key).toList();
    List<String> recoverable = recoveryCopies();
    List<String> keys =
        Stream.concat(
                stored
                    .getOrDefault(OPEN, "")
                    .lines()
                    .filter(key -> !key.startsWith(PIPELINE) || existing.contains(key)),
                recoverable.stream())
            .distinct()
            .toList();
    return new Stored(
        keys.isEmpty() ? existing.stream().limit(1).toList() : keys,
        recoverable.isEmpty() ? stored.getOrDefault(ACTIVE, "") : recoverable.getFirst());
  }

  private List<String> recoveryCopies() {
    Path folder = services.folders().recovery(project.folder());
    if (Files.notExists(folder)) {
      return List.of();
    }
    try (DirectoryStream<Path> copies = Files.newDirectoryStream(folder, "[!.]*")) {
      return StreamSupport.stream(copies.spliterator(), false).map(Tabs::key).sorted().toList();
    } catch (IOException e) {
      throw TarnException.cannot("list " + folder, e);
    }
  }

  private void reopen(String key) {
    if (key.startsWith(TABLE)) {
      // Through the queue, as pipelines go, so that the tabs keep their order.
      services
          .disk()
          .start(
              () -> TableName.parse(key.substring(TABLE.length())),
              this::openTable,
              services::report);
    } else if (key.startsWith(TOOL)) {
      services.disk().start(() -> key.substring(TOOL.length()), reopenTool, services::report);
    } else if (key.startsWith(PIPELINE)) {
      openPipeline(project.pipelinesFolder().resolve(key.substring(PIPELINE.length())));
    }
  }

  private OpenPipeline add(PipelineFile.Found found) {
    Surroundings around = new Surroundings();
    OpenPipeline open = OpenPipeline.of(services, lake.workspace(), found, around, around);
    open.runner()
        .notice()
        .addListener((_, _, news) -> news.ifPresent(notice -> passOn(open, notice)));
    return add(open);
  }

  /** Says how a run ended if its own bar is out of sight. */
  private void passOn(OpenPipeline open, Notice notice) {
    if (!active.get().equals(Optional.of(open))) {
      services.prompts().tell(open.title() + ": " + notice.text().lines().findFirst().orElse(""));
    }
  }

  private <T extends EditorTab> T add(T tab) {
    all.add(tab);
    return tab;
  }

  private Optional<EditorTab> find(String key) {
    return all.stream().filter(tab -> key(tab).equals(key)).findFirst();
  }

  private void remember() {
    store.write(
        Map.of(
            OPEN, all.stream().map(Tabs::key).collect(Collectors.joining("\n")),
            ACTIVE, active.get().map(Tabs::key).orElse("")));
  }

  private static String key(EditorTab tab) {
    return switch (tab) {
      case OpenPipeline pipeline -> key(pipeline.file().path());
      case OpenTable table -> TABLE + table.name();
      case ToolTab tool -> TOOL + tool.key();
    };
  }

  private static String key(Path pipeline) {
    return PIPELINE + pipeline.getFileName();
  }

  private static <T extends EditorTab> List<T> only(Class<T> kind, List<EditorTab> tabs) {
    return tabs.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private final class Surroundings implements PipelineFile.Owner, PipelineRunner.Owner {
    @Override
    public void closeTab(Path file) {
      pipeline(file).ifPresent(Tabs.this::close);
    }

    @Override
    public void saveCopy(Path file, String text, Runnable saved) {
      services
          .disk()
          .start(
              () -> PipelineFolder.createNear(project, Project.pipelineName(file) + "-mine", text),
              copy -> {
                services.prompts().tell("Your version is saved as " + project.relative(copy) + ".");
                refresh.run();
                saved.run();
              },
              services.prompts().failure("Your version was not saved"));
    }

    @Override
    public void openTable(TableName table) {
      Tabs.this.openTable(table);
    }

    @Override
    public void openReport(String branch) {
      reopenTool.accept(branch);
    }

    @Override
    public void refresh() {
      refresh.run();
    }
  }
}
