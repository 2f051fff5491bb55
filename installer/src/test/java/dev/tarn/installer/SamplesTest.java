package dev.tarn.installer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.project.Sample;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SamplesTest {
  @ParameterizedTest
  @MethodSource("dev.tarn.engine.project.Sample#all")
  void everyPipelineRunsInNameOrderAndWritesSomething(Sample sample, @TempDir Path folder) {
    Project project = sample.create(folder.resolve(sample.name()));
    assertThat(project.pipelines()).map(Project::pipelineName).contains(sample.pipeline());

    try (var workspace = Workspace.open(project, NodeTypes.installed())) {
      for (Path file : project.pipelines()) {
        String name = Project.pipelineName(file);
        PipelineDocument document = project.read(file);
        assertThat(workspace.plan(document, Map.of(), new Cancellation()).problems())
            .as(name)
            .isEmpty();

        RunState run =
            workspace.run(
                new RunRequest(name, document, Map.of(), false), _ -> {}, new Cancellation());

        assertThat(run.status()).as("%s: %s", name, run.describe()).isEqualTo(RunState.Status.DONE);
        assertThat(run.changes().size() + run.files().size()).as(name).isPositive();
      }
    }
  }
}
