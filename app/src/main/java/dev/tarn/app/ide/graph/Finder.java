package dev.tarn.app.ide.graph;

import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.data.Counts;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.history.Search;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** A search of a graph's commits, which follows both its words and the history. */
final class Finder {
  private static final Duration TYPING = Duration.ofMillis(120);

  private final Subject subject;
  private final ZoneId zone;
  private final Latest searching;
  private final StringProperty query = new SimpleStringProperty("");
  private final ObjectProperty<Optional<List<Long>>> found =
      new SimpleObjectProperty<>(Optional.empty());

  Finder(Subject subject, ZoneId zone, Background background) {
    this.subject = subject;
    this.zone = zone;
    this.searching = new Latest(background);
    subject.onClose(searching::cancel);
    query.addListener((_, _, _) -> search(true));
    subject.history().addListener((_, _, _) -> search(false));
  }

  StringProperty query() {
    return query;
  }

  /** The ids of the commits found, newest first; empty while nothing is looked for. */
  ObservableValue<Optional<List<Long>>> found() {
    return found;
  }

  /** Such as "2 of 14". */
  ObservableValue<String> tally() {
    return Bindings.createStringBinding(
        () -> found.get().map(this::tally).orElse(""), found, subject.chosen());
  }

  /** Goes to the next commit found, down the graph or else up, and round at the end. */
  void step(boolean down) {
    History history = subject.history().getValue();
    int here = history.row(subject.chosen().getValue().orElse(0)).orElse(-1);
    List<Long> ids = found.get().map(all -> down ? all : all.reversed()).orElse(List.of());
    ids.stream()
        .filter(id -> Integer.signum(history.row(id).orElse(here) - here) == (down ? 1 : -1))
        .findFirst()
        .or(() -> ids.stream().findFirst())
        .ifPresent(subject::choose);
  }

  private String tally(List<Long> ids) {
    int index = ids.indexOf(subject.chosen().getValue().orElse(0));
    return ids.isEmpty()
        ? "none"
        : (index < 0 ? "" : Counts.grouped(index + 1L) + " of ") + Counts.grouped(ids.size());
  }

  private void search(boolean typed) {
    String words = query.get();
    History history = subject.history().getValue();
    if (words.isBlank()) {
      searching.cancel();
      found.set(Optional.empty());
      return;
    }
    searching.start(
        typed ? TYPING : Duration.ZERO,
        _ ->
            Search.rows(history, words, zone).stream()
                .mapToObj(row -> history.commits().get(row).id())
                .toList(),
        ids -> {
          found.set(Optional.of(ids));
          if (typed && !ids.isEmpty() && !ids.contains(subject.chosen().getValue().orElse(0))) {
            subject.choose(ids.getFirst());
          }
        },
        _ -> found.set(Optional.of(List.of())));
  }
}
