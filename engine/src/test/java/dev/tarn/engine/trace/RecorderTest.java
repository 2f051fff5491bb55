package dev.tarn.engine.trace;

import static org.assertj.core.api.Assertions.assertThat;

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
}
