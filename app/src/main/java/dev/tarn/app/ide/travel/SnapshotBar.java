package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.layout.TightRow;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.chart.Measure;
import dev.tarn.visualizer.history.Origins;
import java.time.Duration;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;

/** Says which snapshot is shown, how many rows it has, and what it is compared with. */
public final class SnapshotBar extends TightRow {
  /** Counting rows under deletes takes reading them, which is not worth starting in mid-drag. */
  private static final Duration REST = Duration.ofMillis(200);

  private final OpenTable table;
  private final Latest counting;
  private final Label identity = Parts.rigid(Parts.label("", "muted", "fine", "snapshot-identity"));
  private final Label count = Parts.rigid(Parts.label("", "fine", "snapshot-count"));
  private final Button head;
  private final Button compare;

  public SnapshotBar(OpenTable table, Background background, Runnable copyQuery) {
    this.table = table;
    counting = new Latest(background);
    head = Parts.button("", table::goToHead, "chip", "chip-head");
    head.setGraphic(Icons.of("git-branch"));
    compare = Parts.button("", table::toggleComparing, "chip", "chip-compare");
    getStyleClass().addAll("inline", "snapshot-bar");
    identity.setTooltip(new Tooltip());
    setItems(
        List.of(
            identity,
            count,
            Parts.iconButton("copy", "Copy this snapshot's query", copyQuery),
            compare,
            head));
    table
        .viewpoint()
        .subscribe(
            at -> {
              counting.cancel();
              at.ifPresent(here -> here.chosen().ifPresent(snapshot -> show(here, snapshot)));
            });
    table.onClose(counting::cancel);
  }

  private void show(Viewpoint at, SnapshotInfo snapshot) {
    identity.setText(Origins.time(snapshot.committedAt(), table.zone()));
    identity.getTooltip().setText("Snapshot " + snapshot.id() + ", in " + table.zone().getId());
    count.setText(Measure.ROWS.describe(snapshot));
    if (snapshot.count("total-delete-files") > 0
        || !snapshot.summary().containsKey("total-records")) {
      counting.start(
          REST,
          cancellation ->
              table.workspace().travel(at.lake(), table.name()).count(at.version(), cancellation),
          rows -> count.setText(Counts.of(rows, "row")),
          _ -> {});
    }
    head.setText(at.isAtHead() ? "Latest on " + at.branch() : "Back to " + at.branch());
    head.setDisable(at.isAtHead());
    compare.setText(
        at.compared().map(other -> "From " + name(at, other)).orElse("Compare from here"));
    compare.setGraphic(Icons.of(at.compared().isPresent() ? "x" : "anchor"));
    compare.pseudoClassStateChanged(
        PseudoClass.getPseudoClass("active"), at.compared().isPresent());
  }

  private static String name(Viewpoint at, SnapshotInfo snapshot) {
    int place = at.indexOf(snapshot.id());
    return place < 0 ? "snapshot " + snapshot.id() : "#" + Counts.grouped(place + 1);
  }
}
