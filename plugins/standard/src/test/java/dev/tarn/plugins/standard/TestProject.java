package dev.tarn.plugins.standard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real project in a scratch folder, driven as the command line drives one. */
public final class TestProject implements AutoCloseable {
  private final Workspace workspace;

  public TestProject(Path folder, NodeType... extra) {
    Project project =
        Files.exists(folder.resolve("tarn.yaml")) ? Project.open(folder) : Project.create(folder);
    workspace =
        Workspace.open(
            project,
            new NodeTypes(
                Stream.concat(NodeTypes.installed().all().stream(), Stream.of(extra)).toList()));
  }

  /** A pipeline from what stands under {@code nodes:}, or from a whole file's text. */
  public static PipelineDocument document(String yaml) {
    return PipelineDocument.parse(
        yaml.startsWith("tarn:") ? yaml : "tarn: 1\nnodes:\n" + yaml.indent(2));
  }

  public Workspace workspace() {
    return workspace;
  }

  public Path path(String name) {
    return workspace.project().folder().resolve(name);
  }

  public void write(String name, String text) {
    write(name, text.getBytes(UTF_8));
  }

  public void write(String name, byte[] bytes) {
    try {
      Files.createDirectories(path(name).getParent());
      Files.write(path(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Plan plan(String yaml) {
    return workspace.plan(document(yaml), Map.of(), new Cancellation());
  }

  public Rows preview(String yaml, String output) {
    return workspace.preview(
        plan(yaml), PortRef.parse(output), RowRequest.first(100_000), new Cancellation());
  }

  /** Runs a pipeline, however it ends. */
  public RunState attempt(String yaml, Map<String, String> params, boolean again) {
    return workspace.run(
        new RunRequest("test", document(yaml), params, again), _ -> {}, new Cancellation());
  }

  /** Runs a pipeline's streams over the rows that there are, however that ends. */
  public RunState stream(String yaml, boolean drain, boolean reset, int batchRows) {
    StreamOptions options =
        new StreamOptions(false, drain, reset, batchRows, new StreamControl(), _ -> {});
    return workspace.run(
        new RunRequest("test", document(yaml), Map.of(), false, options),
        _ -> {},
        new Cancellation());
  }

  /** Runs a pipeline that must succeed. */
  public RunState run(String yaml) {
    RunState state = attempt(yaml, Map.of(), false);
    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.DONE);
    return state;
  }

  /** Runs a pipeline that must fail. */
  public RunState.Failure failure(String yaml) {
    RunState state = attempt(yaml, Map.of(), false);
    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.FAILED);
    return state.failure().orElseThrow();
  }

  /** The last statement's rows, as {@link #lines} spells them. */
  public List<String> sql(String statements) {
    List<String> rows = new ArrayList<>();
    workspace.sql(
        statements,
        (result, _) -> {
          rows.clear();
          rows.addAll(lines(result.first(RowRequest.first(1_000_000))));
        },
        new Cancellation());
    return rows;
  }

  /** Each row as its cells with {@code |} between them, and NULL as {@code null}. */
  public static List<String> lines(Rows rows) {
    return rows.values().stream()
        .map(row -> row.stream().map(String::valueOf).collect(joining("|")))
        .toList();
  }

  @Override
  public void close() {
    workspace.close();
  }
}
