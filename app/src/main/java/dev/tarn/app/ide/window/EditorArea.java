package dev.tarn.app.ide.window;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.layout.Logo;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.EditorTab;
import dev.tarn.app.ide.project.OpenPipeline;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.project.Tabs;
import dev.tarn.app.ide.project.ToolTab;
import dev.tarn.app.ide.prompt.Overlay;
import dev.tarn.app.ide.table.TableTab;
import dev.tarn.app.ide.theme.Icons;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;

/** The tabs of a project. */
final class EditorArea extends StackPane {
  private final OpenProject project;
  private final Tabs tabs;
  private final Services services;
  private final TabPane pane = Parts.styled(new TabPane(), "editor-tabs");
  private final Map<EditorTab, Tab> views = new HashMap<>();
  private final ReadOnlyObjectWrapper<Optional<Node>> front =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private boolean following;

  EditorArea(OpenProject project, Services services) {
    this.project = project;
    this.tabs = project.tabs();
    tabs.reopenToolsWith(key -> ToolViews.reopen(key, project));
    this.services = services;
    pane.setTabClosingPolicy(TabPane.TabClosingPolicy.ALL_TABS);
    pane.setFocusTraversable(false);
    BooleanBinding none = Bindings.isEmpty(pane.getTabs());
    VBox empty =
        new VBox(
            Logo.of(48),
            Parts.label("Open a pipeline or a table from the side bar.", "muted"),
            Parts.button("New pipeline", project.pipelines()::create, Styles.ACCENT));
    getChildren()
        .addAll(
            Parts.shownWhen(none.not(), pane),
            Parts.shownWhen(none.and(tabs.restoring().not()), Parts.styled(empty, "no-tabs")));
    tabs.all().addListener((ListChangeListener<EditorTab>) _ -> follow());
    tabs.active().addListener((_, _, _) -> follow());
    pane.getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, view) -> {
              if (!following && view != null && view.getUserData() instanceof EditorTab tab) {
                tabs.activate(tab);
              }
            });
  }

  /** The view in the active tab. */
  ReadOnlyObjectProperty<Optional<Node>> front() {
    return front.getReadOnlyProperty();
  }

  private void follow() {
    following = true;
    views.keySet().retainAll(tabs.all());
    pane.getTabs().retainAll(views.values());
    for (EditorTab tab : tabs.all()) {
      if (!views.containsKey(tab)) {
        views.put(tab, view(tab));
        pane.getTabs().add(views.get(tab));
      }
    }
    Optional<Tab> active = tabs.active().get().map(views::get);
    active.ifPresent(pane.getSelectionModel()::select);
    following = false;
    Optional<Node> content = active.map(Tab::getContent);
    if (!content.equals(front.get())) {
      front.set(content);
      // Later, because the pane takes the focus itself when a tab is clicked.
      Platform.runLater(this::focusFront);
    }
  }

  private void focusFront() {
    if (getScene() != null
        && services.prompts().current().get().isEmpty()
        && !Overlay.holds(getScene().getFocusOwner())) {
      applyCss();
      front.get().filter(view -> !view.isFocusWithin()).ifPresent(Node::requestFocus);
    }
  }

  private Tab view(EditorTab tab) {
    Tab view = new Tab(tab.title());
    view.setUserData(tab);
    switch (tab) {
      case OpenPipeline pipeline -> {
        view.setContent(new PipelineTab(pipeline, services.preferences(), tabs::openTable));
        Node mark = Parts.styled(new Circle(4), "unsaved-mark");
        mark.setAccessibleText("Unsaved");
        Node running = Parts.styled(Icons.of("play"), "running-mark");
        running.setAccessibleText("Running");
        Node icon = swap(pipeline.runner().running(), running, Icons.of(SideBar.PIPELINE_ICON));
        view.setGraphic(swap(pipeline.file().unsaved(), mark, icon));
      }
      case OpenTable table -> {
        view.setContent(new TableTab(table, project));
        view.setGraphic(Icons.of(SideBar.TABLE_ICON));
      }
      case ToolTab tool -> {
        view.setContent(ToolViews.of(tool, project));
        view.setGraphic(Icons.of(tool.icon()));
      }
    }
    view.setOnCloseRequest(
        event -> {
          event.consume();
          tabs.close(tab);
        });
    return view;
  }

  private static Node swap(ReadOnlyBooleanProperty condition, Node whenTrue, Node whenFalse) {
    whenTrue.visibleProperty().bind(condition);
    whenFalse.visibleProperty().bind(condition.not());
    return new StackPane(whenTrue, whenFalse);
  }
}
