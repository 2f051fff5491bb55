package dev.tarn.engine.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class RecorderTest {
  @Test
  void aLongRunsTraceIsBoundedAndCanBeReplayed() {
    Recorder recorder = new Recorder("run", "pipeline");
    recorder.add(new TraceEvent.Entered(RunState.Status.RUNNING, List.of("in")));
    for (long rows = 1; rows <= 10_000; rows++) {
      recorder.add(new TraceEvent.Counted(Map.of("in", rows), rows / 10_000.0));
    }
    recorder.add(new TraceEvent.Ended(RunState.Status.FAILED, "in", "why"));
    Trace trace = recorder.trace();

    assertThat(trace.entries()).hasSizeLessThanOrEqualTo(Recorder.MOST_SAMPLES + 2);
    assertThat(trace.stateAt(2).nodes())
        .isEqualTo(Map.of("in", new RunState.NodeState(RunState.Status.RUNNING, Map.of("", 1L))));
    assertThat(trace.state().nodes())
        .isEqualTo(
            Map.of("in", new RunState.NodeState(RunState.Status.FAILED, Map.of("", 10_000L))));
    assertThat(trace.state().describe()).isEqualTo("Failed at in: why");
  }

  @Test
  void aDayLongStreamsTraceIsBoundedEvenlySpreadAndComesToExactTotals() {
    Recorder recorder = new Recorder("run", "pipeline");
    TableName table = new TableName("a", "t");
    recorder.add(new TraceEvent.StreamBegan("UTC", false, 0, List.of(), Map.of(), Map.of()));
    for (long n = 1; n <= 100_000; n++) {
      recorder.add(new TraceEvent.Stepped(n, n, Map.of()));
      List<TableChange> totals =
          List.of(new TableChange(table, TableWrite.Mode.APPEND, n, 3 * n, 1));
      recorder.add(new TraceEvent.Checkpointed(n, n, List.of(), totals));
      recorder.add(new TraceEvent.Published("out.csv"));
      recorder.add(new TraceEvent.Maintained("pack", n, "Done."));
      recorder.add(new TraceEvent.Noted("note " + n));
    }
    recorder.add(new TraceEvent.Ended(RunState.Status.CANCELLED, "", ""));

    Trace trace = recorder.trace();
    assertThat(trace.entries()).hasSizeLessThan(30_000);
    assertThat(trace.state()).isEqualTo(recorder.state());
    assertThat(trace.state().changes().getFirst().rows()).isEqualTo(300_000);
    assertThat(trace.state().files()).containsExactly("out.csv");
    assertThat(trace.entries())
        .filteredOn(
            entry ->
                entry.event() instanceof TraceEvent.Checkpointed early && early.number() <= 50_000)
        .hasSizeBetween(Recorder.MOST_CHECKPOINTS / 4, Recorder.MOST_CHECKPOINTS / 2);
    assertThat(trace.state().describe())
        .isEqualTo(
            "Cancelled. What 100,000 checkpoints wrote to a.t stays, and the next run goes on from"
                + " there.");
  }
}
