package dev.tarn.app.ide.canvas.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.trace.RunState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class CardStatusTest {
  @Test
  void anErrorOutranksAWarningAndBothAreExplained() {
    Map<String, CardStatus> statuses =
        CardStatus.byNode(
            List.of(
                Problem.warning(Place.of("a"), "Odd."),
                Problem.error(Place.of("a", "where"), "Wrong."),
                Problem.error(new Place.InFile(1, 1), "Elsewhere.")),
            Optional.empty());

    assertThat(statuses)
        .isEqualTo(Map.of("a", new CardStatus(CardStatus.Mark.ERROR, "Odd.\nWrong.", Map.of())));
  }

  @Test
  void aFailedRunMarksItsNodeAndKeepsTheCounts() {
    RunState run =
        new RunState(
            "r",
            "p",
            Instant.EPOCH,
            Duration.ZERO,
            RunState.Status.FAILED,
            0.5,
            Map.of(
                "a",
                new RunState.NodeState(
                    RunState.Status.RUNNING, Map.of("", 48_211L, "rejects", 3L))),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            Optional.empty(),
            Optional.of(new RunState.Failure(Optional.of("a"), "Line 9 is cut short.")),
            Set.of(),
            Optional.empty());

    CardStatus status = CardStatus.byNode(List.of(), Optional.of(run)).get("a");

    assertThat(status.mark()).isEqualTo(CardStatus.Mark.FAILED);
    assertThat(status.message()).isEqualTo("Line 9 is cut short.");
    assertThat(status.count(PortRef.MAIN)).isEqualTo("48,211");
    assertThat(status.count("rejects")).isEqualTo("3");
  }

  @Test
  void countsFitOnACard() {
    assertThat(count(Map.of())).isEmpty();
    assertThat(count(Map.of("", 9_999_999L))).isEqualTo("9,999,999");
    assertThat(count(Map.of("", 12_340_000L))).isEqualTo("12.3 M");
    assertThat(count(Map.of("", 999_999_999L))).isEqualTo("1.0 B");
  }

  private static String count(Map<String, Long> rows) {
    return new CardStatus(CardStatus.Mark.DONE, "", rows).count(PortRef.MAIN);
  }
}
