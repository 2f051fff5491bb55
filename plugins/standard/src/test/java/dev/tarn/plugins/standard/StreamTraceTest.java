package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.run.TraceStore;
import dev.tarn.engine.trace.Passage;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.StreamState;
import dev.tarn.engine.trace.Trace;
import dev.tarn.engine.trace.TraceEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class StreamTraceTest {
  private static final String YAML =
      """
      tarn: 1
      checkpoint: step
      nodes:
        src: {type: queued}
        odd: {type: filter, from: src, where: k % 2 = 1}
        out: {type: write-table, from: odd, table: a.t, mode: upsert}
      """;

  @TempDir Path folder;
  private final QueuedFeed feed = new QueuedFeed(Edge.changing(List.of("k")));

  @Test
  void aSmallRunIsRecordedWhole() {
    feed.add(1, 10).add(2, 20).withdraw(1, 10).add(1, 11);
    try (TestProject project = new TestProject(folder, feed)) {
      RunState state = project.stream(YAML, false, false, 2);
      Trace trace = new TraceStore(project.workspace().project()).latest("test").orElseThrow();

      assertThat(trace.state()).isEqualTo(state);
      StreamState stream = state.stream().orElseThrow();
      assertThat(stream.outputs().get("odd").isWhole()).isTrue();
      assertThat(stream.outputs().get("odd").rows())
          .extracting(
              seen ->
                  seen.step()
                      + " "
                      + seen.row().time()
                      + " "
                      + seen.row().sign()
                      + seen.row().cells())
          .containsExactly("1 0 1[1, 10]", "2 2 -1[1, 10]", "2 3 1[1, 11]");
      assertThat(stream.total().watermark()).isEqualTo(4);
      assertThat(events(trace, TraceEvent.Stepped.class))
          .flatExtracting(step -> step.outputs().get("src").moves())
          .containsExactly(new Passage.Move(2, 2), new Passage.Move(2, 4));
      assertThat(events(trace, TraceEvent.Checkpointed.class))
          .flatExtracting(TraceEvent.Checkpointed::changes)
          .extracting(change -> Long.toString(change.snapshot()))
          .containsExactlyInAnyOrderElementsOf(
              project.sql("SELECT snapshot_id FROM a.t.snapshots"));
      assertThat(state.describe()).startsWith("Wrote 2 rows to a.t in");
      assertThat(project.run(YAML).describe()).isEqualTo("No new rows since the last checkpoint.");
    }
  }

  @Test
  void aLargeRunIsSampledAndItsCountsAreExact() {
    String yaml =
        """
        src: {type: queued}
        many: {type: sql, from: src, query: 'SELECT unnest(range(30000)) AS k FROM src'}
        out: {type: write-table, from: many, table: a.t}
        """;
    try (TestProject project =
        new TestProject(folder, new QueuedFeed(Edge.APPEND_ONLY).add(1, 1).add(2, 2))) {
      StreamState.Tail tail =
          project.stream(yaml, false, false, 1).stream().orElseThrow().outputs().get("many");

      assertThat(tail.count()).isEqualTo(60_000);
      assertThat(tail.rows()).hasSizeBetween(50, 100);
      assertThat(tail.isWhole()).isFalse();
    }
  }

  @Test
  void aFollowedStreamThatIsDrainedEndsWithItsWatermarkAtTheEndOfTime() {
    StreamControl control = new StreamControl();
    StreamOptions options = new StreamOptions(true, false, false, 9, control, _ -> control.drain());
    feed.add(1, 10);
    try (TestProject project = new TestProject(folder, feed)) {
      RunState state =
          project
              .workspace()
              .run(
                  new RunRequest("test", TestProject.document(YAML), Map.of(), false, options),
                  _ -> {},
                  new Cancellation());

      assertThat(state.describe()).startsWith("Stopped at a checkpoint. Wrote 1 row to a.t");
      assertThat(state.stream().orElseThrow().total().watermark()).isEqualTo(Micros.END);
    }
  }

  private static <T> List<T> events(Trace trace, Class<T> kind) {
    return trace.entries().stream()
        .map(Trace.Entry::event)
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }
}
