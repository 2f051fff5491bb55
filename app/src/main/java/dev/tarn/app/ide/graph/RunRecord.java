package dev.tarn.app.ide.graph;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.run.PipelineVersions;
import dev.tarn.engine.run.TraceStore;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.Trace;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.Commit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * All that is known of one run.
 *
 * @param written the snapshots that it made and the lake still has; at least one
 * @param state how it went, while its trace is kept
 * @param text its pipeline as it was, if the lake has that
 * @param today the pipeline of that name now
 */
record RunRecord(
    List<Commit.Part> written,
    Optional<RunState> state,
    Optional<String> text,
    Optional<Today> today) {

  record Today(Path file, String text) {}

  static RunRecord read(Workspace workspace, String pipeline, String run) {
    List<Commit.Part> written =
        OpenLakeGraph.history(workspace).commits().reversed().stream()
            .flatMap(commit -> commit.parts().stream())
            .filter(part -> run.equals(part.snapshot().summary().get(SnapshotInfo.RUN)))
            .toList();
    if (written.isEmpty()) {
      throw TarnException.failed("The lake no longer has a snapshot that run " + run + " made.");
    }
    Project project = workspace.project();
    return new RunRecord(
        written,
        new TraceStore(project).find(pipeline, run).map(Trace::state),
        Optional.ofNullable(
                written.getFirst().snapshot().summary().get(SnapshotInfo.PIPELINE_VERSION))
            .flatMap(new PipelineVersions(project)::text),
        project.pipelines().stream()
            .filter(file -> Project.pipelineName(file).equals(pipeline))
            .findFirst()
            .map(file -> new Today(file, project.read(file).text())));
  }

  Optional<String> gitCommit() {
    return Optional.ofNullable(
        written.getFirst().snapshot().summary().get(SnapshotInfo.GIT_COMMIT));
  }
}
