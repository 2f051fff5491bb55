package dev.tarn.app.ide.project;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.edit.NodeDraft;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;

/** A pipeline in a tab: its editor, its file and its runs. */
public record OpenPipeline(
    PipelineEditor editor, PipelineFile file, PipelineRunner runner, StreamActions streams)
    implements EditorTab {

  static OpenPipeline of(
      Services services,
      Workspace workspace,
      PipelineFile.Found found,
      PipelineFile.Owner owner,
      PipelineRunner.Owner runOwner) {
    PipelineEditor editor =
        new PipelineEditor(
            workspace,
            services.background(),
            Project.pipelineName(found.path()),
            found.document(),
            services.prompts()::tell);
    PipelineFile file = new PipelineFile(services, editor, found, owner);
    PipelineRunner runner = new PipelineRunner(editor, file, runOwner);
    return new OpenPipeline(
        editor, file, runner, new StreamActions(editor, runner, services.prompts()));
  }

  @Override
  public String title() {
    return editor.name();
  }

  @Override
  public ObservableValue<String> summary() {
    String path = editor.workspace().project().relative(file.path());
    return editor
        .document()
        .map(document -> path + " · " + Counts.of(document.pipeline().nodes().size(), "node"));
  }

  /** The problems of the newest plan. */
  public ObservableValue<List<Problem>> problems() {
    return editor.plan().map(plan -> plan.map(Plan::problems).orElse(List.of()));
  }

  @Override
  public void dispose() {
    editor.close();
    file.close();
  }

  /** The files that its nodes name to read, wherever they are. */
  List<String> inputFiles() {
    List<String> paths = new ArrayList<>();
    for (PipelineNode node : editor.pipeline().nodes()) {
      editor.workspace().nodeTypes().find(node.type()).stream()
          .flatMap(type -> type.spec().settings().stream())
          .filter(
              setting ->
                  setting.type() instanceof SettingType.FilePath(boolean written) && !written)
          .forEach(setting -> paths.add(new NodeDraft(node).text(setting)));
    }
    return paths;
  }
}
