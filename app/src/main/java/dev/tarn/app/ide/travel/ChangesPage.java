package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.Viewpoint;
import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.app.ide.prompt.NoticeBar;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.travel.Tally;
import dev.tarn.engine.travel.TracedRow;
import dev.tarn.engine.travel.TracedRows;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;

/** The rows that the chosen commit added, updated and removed, or those since another snapshot. */
final class ChangesPage extends GridPage {
  private static final Notice EXPIRED =
      new Notice(
          Notice.Tone.INFO,
          "The snapshot before this one has expired, so what changed is not known. These are all"
              + " its rows.",
          List.of(),
          Optional.empty());

  private static final ReadAhead.Reader CHANGES =
      (moment, request, cancellation) ->
          moment.lacksBase()
              ? TracedRows.of(
                  moment.travel().rows(moment.at().version(), request, true, cancellation))
              : moment.comparison().first(request, cancellation);

  private final ObjectProperty<Optional<Notice>> notice =
      new SimpleObjectProperty<>(Optional.empty());
  private final KeyMenu keys;
  private final Latest keying;
  private final Latest counting;
  private Optional<Moment> counted = Optional.empty();

  ChangesPage(Property<List<String>> picked, Background background) {
    super("Changes", background);
    keys = new KeyMenu(picked);
    keying = new Latest(background);
    counting = new Latest(background);
    getChildren().addFirst(new NoticeBar(notice));
    rows.shown().subscribe(shown -> shown.ifPresent(this::count));
  }

  @Override
  void show(Moment moment) {
    reset();
    if (moment.lacksBase()) {
      notice.set(Optional.of(EXPIRED));
      keys.setVisible(false);
    } else {
      counted = Optional.of(moment);
      keying.start(
          Duration.ZERO,
          _ -> moment.comparison(),
          found -> keys.show(found.key(), found.columns()),
          _ -> {});
    }
    ahead.show(moment, CHANGES, nothing(moment));
  }

  @Override
  void clear(String reason) {
    reset();
    keys.setVisible(false);
    super.clear(reason);
  }

  @Override
  List<Node> tools() {
    return List.of(Parts.rigid(status), keys);
  }

  private void reset() {
    counted = Optional.empty();
    keying.cancel();
    counting.cancel();
    status.setText("");
    notice.set(Optional.empty());
  }

  /** From the rows themselves if all have come, and otherwise by a query. */
  private void count(TracedRows shown) {
    Optional<Moment> moment = counted;
    counted = Optional.empty();
    if (moment.isPresent() && shown.more()) {
      counting.start(
          Duration.ZERO,
          cancellation -> moment.get().comparison().tally(cancellation),
          tally -> status.setText(tally.describe()),
          failure -> status.setText("The changes could not be counted"));
    } else if (moment.isPresent()) {
      Tally tally = Tally.NONE;
      for (TracedRow row : shown.rows()) {
        tally = tally.plus(row.fate(), 1);
      }
      status.setText(tally.describe());
    }
  }

  private static String nothing(Moment moment) {
    Viewpoint at = moment.at();
    if (moment.lacksBase()) {
      return NO_ROWS;
    }
    if (at.chosen().isEmpty()) {
      return NO_SNAPSHOT;
    }
    if (at.compared().isPresent()) {
      return at.compared().equals(at.chosen())
          ? "Move the slider, or pick another snapshot, to compare it with this one."
          : "The two snapshots have the same rows.";
    }
    return at.chosen().get().operation().equals("replace")
        ? "This commit only rewrote files. Every row is as it was."
        : "This commit changed no row.";
  }
}
