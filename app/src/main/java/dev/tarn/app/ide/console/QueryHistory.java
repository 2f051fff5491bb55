package dev.tarn.app.ide.console;

import dev.tarn.app.ide.preferences.StoredValues;
import dev.tarn.app.ide.project.Services;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The scripts that were run in a project, newest first, kept from one session to the next. */
final class QueryHistory {
  static final int MOST_ENTRIES = 500;
  private static final int MOST_CHARACTERS = 2_000_000;

  /** One script, as it was last run on a branch. */
  record Entry(Instant time, String branch, boolean succeeded, String message, String sql) {}

  private final ObservableList<Entry> entries = FXCollections.observableArrayList();
  private final StoredValues store;

  QueryHistory(Services services, Path file) {
    this.store = new StoredValues(file, services.disk(), services::report);
    services.disk().start(() -> read(file), entries::addAll, services::report);
  }

  ObservableList<Entry> entries() {
    return entries;
  }

  /** Puts it first, in place of an earlier run of the same. */
  void add(Entry entry) {
    List<Entry> kept = new ArrayList<>(List.of(entry));
    long size = entry.sql().length();
    for (Entry old : entries) {
      size += old.sql().length();
      boolean same = old.sql().equals(entry.sql()) && old.branch().equals(entry.branch());
      if (!same && kept.size() < MOST_ENTRIES && size <= MOST_CHARACTERS) {
        kept.add(old);
      }
    }
    replace(kept);
  }

  void clear() {
    replace(List.of());
  }

  /** Whether that statement was part of a script that succeeded. */
  boolean hasRun(String statement) {
    return entries.stream().anyMatch(entry -> entry.succeeded() && entry.sql().contains(statement));
  }

  private void replace(List<Entry> kept) {
    entries.setAll(kept);
    Map<String, String> values = new HashMap<>();
    for (Entry entry : kept) {
      values.put(
          Integer.toString(values.size()),
          String.join(
              "\n",
              entry.time().toString(),
              entry.branch(),
              Boolean.toString(entry.succeeded()),
              entry.message().replace('\n', ' '),
              entry.sql()));
    }
    store.write(values);
  }

  /** Leaves out entries that make no sense. */
  private static List<Entry> read(Path file) {
    Map<String, String> values = StoredValues.read(file);
    List<Entry> found = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      String[] parts = values.getOrDefault(Integer.toString(i), "").split("\n", 5);
      try {
        if (parts.length == 5) {
          found.add(
              new Entry(
                  Instant.parse(parts[0]),
                  parts[1],
                  Boolean.parseBoolean(parts[2]),
                  parts[3],
                  parts[4]));
        }
      } catch (DateTimeException damaged) {
        // The others are still worth having.
      }
    }
    return found;
  }
}
