package dev.tarn.visualizer.history;

import dev.tarn.engine.table.SnapshotInfo;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Finds commits by their words, names, times and ids. */
public final class Search {
  /** Fewer digits are found in so many ids that they would drown a search for a count. */
  private static final int LEAST_OF_AN_ID = 5;

  private Search() {}

  /** The rows of the commits that have every word of a query, in any case. */
  public static BitSet rows(History history, String query, ZoneId zone) {
    List<String> words =
        Stream.of(query.toLowerCase(Locale.ROOT).split("\\s+"))
            .filter(word -> !word.isEmpty())
            .toList();
    BitSet found = new BitSet();
    for (int row = 0; row < history.commits().size() && !words.isEmpty(); row++) {
      Commit commit = history.commits().get(row);
      String text = text(commit, history.isLake(), zone);
      found.set(row, words.stream().allMatch(word -> text.contains(word) || isId(commit, word)));
    }
    return found;
  }

  private static String text(Commit commit, boolean namesTables, ZoneId zone) {
    StringJoiner text = new StringJoiner("\n");
    text.add(commit.caption()).add(commit.caption().replace(",", ""));
    text.add(commit.standing().note()).add(commit.branch());
    commit.refs().forEach(ref -> text.add(ref.name()));
    SnapshotInfo snapshot = commit.snapshot();
    text.add(Origins.time(snapshot.committedAt(), zone));
    text.add(Origins.shortTime(snapshot.committedAt(), snapshot.committedAt(), zone));
    Origins.maker(snapshot).ifPresent(text::add);
    for (Commit.Part part : commit.parts()) {
      text.add(part.snapshot().operation()).add(namesTables ? part.table().toString() : "");
    }
    return text.toString().toLowerCase(Locale.ROOT);
  }

  private static boolean isId(Commit commit, String word) {
    return word.length() >= LEAST_OF_AN_ID
        && commit.parts().stream()
            .map(Commit.Part::snapshot)
            .flatMap(
                snapshot ->
                    Stream.of(
                        Long.toString(snapshot.id()),
                        snapshot.summary().getOrDefault(SnapshotInfo.RUN, ""),
                        snapshot.summary().getOrDefault(SnapshotInfo.GIT_COMMIT, "")))
            .anyMatch(id -> id.startsWith(word));
  }
}
