package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Child;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Laps;
import dev.tarn.benchmarks.lab.Measure;
import dev.tarn.benchmarks.lab.Report;
import dev.tarn.benchmarks.worker.TableWorker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Steps of the slider over 1,000 snapshots, in the real window, beside Spark's time travel. */
final class SliderSteps {
  private static final String TABLE = "bench.orders";
  private static final int SNAPSHOTS = 1000;
  private static final int ROWS = 1000;
  private static final int STEPS = 20;

  /** Shares no factor with the number of snapshots, so that no jump lands where one has before. */
  private static final int JUMP = 383;

  /** A step that was taken, and the rows that it showed. */
  private record Shown(int step, String rows) {
    int count() {
      return rows.split("; ", -1).length;
    }
  }

  /** For each round, the mean time until the grid had the rows, and until a frame had. */
  private record Rounds(List<Shown> shown, Measure inGrid, Measure onScreen) {}

  private SliderSteps() {}

  static void run(Lab lab, Report report) throws IOException {
    Lakehouse lake = Lakehouse.create(lab);
    List<String> snapshots = write(lake);
    Rounds near;
    Rounds far;
    try (Child window = lab.worker(TableWorker.class, lake.project().toString())) {
      window.ask("open", TABLE);
      window.ask("page", "Rows");

      near = drag(lab, window, turn -> Math.floorMod(SNAPSHOTS - 2 - turn, SNAPSHOTS));
      far = drag(lab, window, turn -> (turn + 1) * JUMP % SNAPSHOTS);
    }
    try (Child spark = lake.spark()) {
      compare("Step the slider to the next of 1,000 snapshots", near, spark, snapshots, report);
      compare("Jump the slider across them", far, spark, snapshots, report);
    }
  }

  /** Appends, and every tenth commit an update, whose rows all carry the number of their commit. */
  private static List<String> write(Lakehouse lake) throws IOException {
    try (Child tarn = lake.tarn()) {
      tarn.ask(
          "CREATE TABLE %s (id bigint, batch int, note string, amount decimal(12,2)) %s"
              .formatted(TABLE, Lakehouse.PROPERTIES));
      for (int commit = 0; commit < SNAPSHOTS; commit++) {
        int changed = (commit - 5) * ROWS;
        tarn.ask(
            commit % 10 == 9
                ? "UPDATE %s SET batch = %s, amount = amount + 1 WHERE id BETWEEN %s AND %s"
                    .formatted(TABLE, commit, changed, changed + 9)
                : "INSERT INTO %s SELECT range, %s, 'order ' || range, range %% 9973 * 0.01 FROM range(%s, %s)"
                    .formatted(TABLE, commit, commit * ROWS, (commit + 1) * ROWS));
      }
      return List.of(
          tarn.ask("SELECT snapshot_id FROM " + TABLE + ".history ORDER BY made_current_at")
              .split("; ", -1));
    }
  }

  private static Rounds drag(Lab lab, Child window, IntUnaryOperator stepOfTurn)
      throws IOException {
    var shown = new ArrayList<Shown>();
    var inGrid = new ArrayList<Double>();
    var onScreen = new ArrayList<Double>();
    for (int round = 0; round <= lab.repeats(); round++) {
      double[] seconds = new double[2];
      for (int turn = round * STEPS; turn < (round + 1) * STEPS; turn++) {
        int step = stepOfTurn.applyAsInt(turn);
        String[] times = window.ask("step", Integer.toString(step)).split("\t", -1);
        Arrays.setAll(seconds, part -> seconds[part] + Double.parseDouble(times[part]) / STEPS);
        shown.add(new Shown(step, window.ask("rows")));
      }
      if (round > 0) {
        inGrid.add(seconds[0]);
        onScreen.add(seconds[1]);
      }
    }
    return new Rounds(
        shown,
        new Measure(inGrid, Measure.Unit.SECONDS, window.peakBytes()),
        new Measure(onScreen, Measure.Unit.SECONDS, window.peakBytes()));
  }

  /** Spark is timed on any rows, which is its quickest way, and then asked for the very same. */
  private static void compare(
      String title, Rounds tarn, Child spark, List<String> snapshots, Report report)
      throws IOException {
    var laps = new Laps(spark);
    for (int first = 0; first < tarn.shown().size(); first += STEPS) {
      List<Shown> round = tarn.shown().subList(first, first + STEPS);
      laps.time(title, round.stream().map(shown -> query(shown, snapshots, "")).toList());
    }
    for (Shown shown : tarn.shown().subList(0, STEPS)) {
      Lab.expect(
          "The grid", shown.rows(), spark.ask(query(shown, snapshots, "ORDER BY batch DESC, id")));
    }
    report
        .job(title, "Tarn, until the grid has the rows", tarn.inGrid())
        .outruns("Spark", laps.of(title), 10);
    report
        .job("The same, with the wait for a frame", "Tarn", tarn.onScreen())
        .outruns("Spark", laps.of(title), 10);
  }

  private static String query(Shown shown, List<String> snapshots, String order) {
    return "SELECT * FROM %s VERSION AS OF %s %s LIMIT %s"
        .formatted(TABLE, snapshots.get(shown.step()), order, shown.count());
  }
}
