package dev.tarn.app.ide.window;

import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.command.Findable;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.preferences.Preferences;
import dev.tarn.app.ide.project.Contents;
import dev.tarn.app.ide.project.Launcher;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.Tabs;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lists what the command palette can find besides commands. */
final class SearchScope {
  private SearchScope() {}

  static List<Findable> of(
      Front front, Launcher launcher, Preferences preferences, Commands commands) {
    List<Findable> found = new ArrayList<>();
    Optional<PipelineTab> tab = front.pipeline().getValue();
    Optional<OpenProject> project = front.project().getValue();
    tab.ifPresent(pipeline -> addNodes(pipeline, found));
    project.ifPresent(open -> addContents(open, front, found));
    found.addAll(commands.findable());
    tab.ifPresent(pipeline -> addNodeTypes(pipeline, found));
    for (Path folder : preferences.recent().getValue()) {
      if (project.filter(open -> open.workspace().project().folder().equals(folder)).isEmpty()) {
        found.add(
            new Findable(
                "folder",
                String.valueOf(folder.getFileName()),
                "Recent project",
                "",
                () -> launcher.open(folder)));
      }
    }
    return found;
  }

  private static void addNodes(PipelineTab tab, List<Findable> found) {
    PipelineEditor editor = tab.pipeline().editor();
    for (PipelineNode node : editor.pipeline().nodes()) {
      String icon =
          editor
              .workspace()
              .nodeTypes()
              .find(node.type())
              .map(type -> type.spec().icon())
              .orElse("box");
      found.add(new Findable(icon, node.name(), "Node", "", () -> tab.goTo(Place.of(node.name()))));
    }
  }

  private static void addNodeTypes(PipelineTab tab, List<Findable> found) {
    for (NodeType type : tab.pipeline().editor().workspace().nodeTypes().all()) {
      NodeSpec spec = type.spec();
      found.add(
          new Findable(
              spec.icon(),
              "Add " + spec.title(),
              "New node",
              "",
              () -> tab.canvas().addNode(type)));
    }
  }

  private static void addContents(OpenProject project, Front front, List<Findable> found) {
    Contents contents = project.contents().get();
    Tabs tabs = project.tabs();
    for (Path file : contents.pipelines()) {
      found.add(
          new Findable(
              SideBar.PIPELINE_ICON,
              Project.pipelineName(file),
              "Pipeline",
              "",
              () -> tabs.openPipeline(file)));
    }
    for (TableName table : contents.tables()) {
      found.add(
          new Findable(
              SideBar.TABLE_ICON, table.toString(), "Table", "", () -> tabs.openTable(table)));
    }
    for (LakeRef ref : project.lake().refs().get()) {
      if (!ref.name().equals(project.lake().branch().get())) {
        found.add(
            new Findable(
                ref.isBranch() ? "git-branch" : "tag",
                "Check out " + ref.name(),
                "Lake " + LakeRef.kind(ref.isBranch()),
                "",
                () -> project.lake().checkOut(ref.name())));
      }
    }
    for (Path file : contents.dataFiles()) {
      String path = project.workspace().project().relative(file);
      found.add(
          new Findable(
              SideBar.FILE_ICON,
              "Read " + path,
              "New node",
              "",
              () -> front.addFiles(List.of(file))));
    }
  }
}
