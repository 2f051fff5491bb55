package dev.tarn.engine.stream.log;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Followed;
import dev.tarn.engine.node.Memory;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table's rows, and then its changes. */
public final class TableFeed implements Feed {
  private final Origin origin;
  private final Settings settings;
  private final Memory memory;
  private final KeptKey keptKey;
  private final List<String> key;

  /**
   * What a node says.
   *
   * @param start the version whose rows come first
   * @param skipsExisting whether those rows are left out
   * @param isAppendOnly whether a withdrawal is an error
   * @param key the columns that tell rows apart, if not those that the table says
   */
  public record Settings(
      TableVersion start,
      boolean skipsExisting,
      boolean isAppendOnly,
      Optional<List<String>> key) {}

  /** Stands for the key that a stream began with, if its table has had another since. */
  private record KeptKey(TableName table, String follower, List<String> tablesOwn) {}

  public TableFeed(NodeContext node, Followed table, Settings settings) {
    this.origin = Origin.of(node, table, table.columns());
    this.settings = settings;
    this.memory = node.memory();
    this.keptKey = new KeptKey(table.table(), table.follower(), table.key());
    this.key =
        settings.isAppendOnly()
            ? List.of()
            : settings
                .key()
                .or(() -> memory.recall(keptKey, String[].class).map(List::of))
                .orElse(table.key());
  }

  @Override
  public Map<String, Output> outputs() {
    return origin.outputs(settings.isAppendOnly() ? Edge.APPEND_ONLY : Edge.changing(key));
  }

  @Override
  public String identity() {
    return "follow %s from %s%s%s"
        .formatted(
            origin.identity(),
            switch (settings.start()) {
              case TableVersion.Current _ -> "now";
              case TableVersion.Named(String name) -> "version " + name;
              case TableVersion.At(Instant time) -> time;
            },
            settings.skipsExisting() ? " on" : "",
            settings.isAppendOnly() ? " appends" : "");
  }

  @Override
  public String explain() {
    return "the rows of " + origin.table() + ", and then its changes";
  }

  @Override
  public Reader open(Workbench bench, Terms terms) {
    Optional<TableFollower.Position> saved = bench.saved().as(TableFollower.Position.class);
    List<String> wanted =
        saved
            .map(TableFollower.Position::key)
            .orElse(settings.isAppendOnly() ? key : settings.key().orElse(keptKey.tablesOwn()));
    // The state of the nodes after this one is arranged by the key.
    if (terms.commits() && !wanted.equals(key)) {
      if (settings.key().isPresent() || !Column.names(origin.columns()).containsAll(wanted)) {
        throw TarnException.failed(
            "This stream has read %s by the key %s, not %s. Undo that change, or start over with --reset."
                .formatted(origin.table(), wanted, key));
      }
      memory.remember(keptKey, wanted.toArray(String[]::new));
      throw new Relearned(origin.table() + " has another key.");
    }
    return new TableFollower(origin, settings, key, bench, terms, saved);
  }
}
