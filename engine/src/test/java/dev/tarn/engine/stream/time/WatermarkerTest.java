package dev.tarn.engine.stream.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Watermarks;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WatermarkerTest {
  private static final EventTime TIME = new EventTime(Optional.of("ts"), 2, 100, ZoneOffset.UTC);
  private static final long NONE = Micros.START;

  /** The watermark after each row. */
  private static List<Long> after(long... times) {
    Watermarker watermarker = new Watermarker(TIME, 1, Optional.empty());
    Arrays.stream(times).forEach(time -> watermarker.row(0, time));
    Watermarks moves = watermarker.endStep(0, times.length);
    return IntStream.rangeClosed(1, times.length).mapToObj(moves::before).toList();
  }

  @Test
  void followsTheGreatestTimeLessTheDelayOnceTheFirstRowIsConfirmed() {
    assertThat(after(10, 7, 15, 12, 115)).containsExactly(NONE, 8L, 13L, 13L, 113L);
  }

  @Test
  void aRowFarAheadMovesNothing() {
    assertThat(after(10, 11, 9000, 12, 9001, 13)).containsExactly(NONE, 9L, 9L, 10L, 10L, 11L);
    assertThat(after(9000, 10, 11)).containsExactly(NONE, NONE, 9L);
    assertThat(after(10, 9000, 5000, 11)).containsExactly(NONE, 8L, 8L, 9L);
  }

  @Test
  void aJumpCountsOnceTheNextRowBearsItOut() {
    assertThat(after(10, 11, 500, 499, 900, 1300)).containsExactly(NONE, 9L, 9L, 498L, 498L, 898L);
  }

  @Test
  void dependsOnNeitherStepsNorRestarts() {
    Random random = new Random(5);
    long[] times = IntStream.range(0, 500).mapToLong(i -> 9L * i + random.nextInt(300)).toArray();
    Watermarker watermarker = new Watermarker(TIME, 1, Optional.empty());
    List<Long> seen = new ArrayList<>();
    while (seen.size() < times.length) {
      int rows = Math.min(random.nextInt(4), times.length - seen.size());
      for (int row = 0; row < rows; row++) {
        watermarker.row(0, times[seen.size() + row]);
      }
      Watermarks moves = watermarker.endStep(0, rows);
      IntStream.rangeClosed(1, rows).mapToObj(moves::before).forEach(seen::add);
      Saved saved = Saved.of(watermarker.save(), List.of());
      watermarker = new Watermarker(TIME, 1, saved.as(Watermarker.State.class));
    }

    assertThat(seen).isEqualTo(after(times));
  }

  @Test
  void onlyPartitionsThatAreNotIdleHoldIt() {
    Watermarker watermarker = new Watermarker(TIME, 3, Optional.empty());
    watermarker.row(0, 50);
    watermarker.row(0, 60);
    watermarker.row(1, 10);
    watermarker.row(1, 20);
    assertThat(watermarker.endStep(0, 4).end()).isEqualTo(NONE);
    watermarker.setIdle(2, true);
    assertThat(watermarker.endStep(0, 0).end()).isEqualTo(18);
    watermarker.setIdle(0, true);
    watermarker.setIdle(1, true);
    assertThat(watermarker.endStep(0, 0).end()).isEqualTo(58);
    watermarker.setIdle(1, false);
    watermarker.row(1, 30);
    assertThat(watermarker.endStep(0, 1).end()).isEqualTo(58);
  }
}
