package dev.tarn.engine.trace;

import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Micros;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What one output carried in one step. Times are as in {@link Micros}.
 *
 * @param count exactly how many rows
 * @param rows those of them that were recorded, in their order
 * @param watermark as the step began
 * @param moves all of the watermark's in a small run, and else only its last
 */
public record Passage(long count, List<Row> rows, long watermark, List<Move> moves) {
  /**
   * One row.
   *
   * @param place where it came in its step
   * @param time its event time
   * @param sign 1, or -1 for a withdrawal
   * @param pane as in {@link Carried#PANE}
   * @param cells its own columns as text, cut if they are long
   */
  public record Row(
      long place, long time, int sign, OptionalLong pane, List<@Nullable String> cells) {
    @SuppressWarnings("EnumOrdinal") // A pane is encoded by it.
    public Optional<Carried.Timing> timing() {
      return pane.stream()
          .mapToObj(code -> Carried.Timing.values()[Math.floorMod(code, 4)])
          .findFirst();
    }
  }

  /** The watermark went to {@code time}, for the rows from {@code place} on. */
  public record Move(long place, long time) {}
}
