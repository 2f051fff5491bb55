package dev.tarn.visualizer.history;

import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableVersion;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Finds where branches stood at an earlier moment. */
public final class Past {
  private Past() {}

  /**
   * The rows at which branches stood when the commit of a row was made, for those that have moved
   * since. Iceberg logs only main's moves, so another branch is put at its latest commit by then.
   */
  public static Map<TableInfo.Ref, Integer> heads(History history, int row) {
    Map<TableInfo.Ref, Integer> heads = new LinkedHashMap<>();
    for (TableInfo.Ref ref : history.refs()) {
      if (ref.isBranch()) {
        Commit head = history.commit(ref.snapshot()).orElseThrow();
        logged(history, ref, row)
            .or(
                () ->
                    history
                        .ancestry(head)
                        .takeWhile(commit -> commit.branch().equals(ref.name()))
                        .map(commit -> history.row(commit.id()).orElseThrow())
                        .filter(other -> other >= row)
                        .findFirst())
            .filter(then -> then != history.row(head.id()).orElseThrow())
            .ifPresent(then -> heads.put(ref, then));
      }
    }
    return heads;
  }

  private static Optional<Integer> logged(History history, TableInfo.Ref ref, int row) {
    if (history.isLake() || !ref.name().equals(TableVersion.MAIN)) {
      return Optional.empty();
    }
    Instant time = history.commits().get(row).snapshot().committedAt();
    return history.tables().getFirst().log().reversed().stream()
        .filter(move -> !move.time().isAfter(time))
        .map(move -> history.row(move.snapshot()).orElse(-1))
        .filter(other -> other >= row)
        .findFirst();
  }
}
