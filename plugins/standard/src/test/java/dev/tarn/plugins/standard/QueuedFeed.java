package dev.tarn.plugins.standard;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A stream of the rows {@code (k, v)} that a test has queued, each an addition or a withdrawal. */
final class QueuedFeed implements NodeType, Feed {
  private static final List<Column> COLUMNS =
      List.of(new Column("k", DataType.Simple.INTEGER), new Column("v", DataType.Simple.INTEGER));

  private final Edge edge;
  private final List<String> rows = new java.util.concurrent.CopyOnWriteArrayList<>();

  private Runnable saving = () -> {};

  QueuedFeed(Edge edge) {
    this.edge = edge;
  }

  QueuedFeed add(int key, int value) {
    rows.add(key + ", " + value + ", 1");
    return this;
  }

  QueuedFeed withdraw(int key, int value) {
    rows.add(key + ", " + value + ", -1");
    return this;
  }

  /** Does something in the midst of the next checkpoint, after its tables are staged. */
  void atNextSave(Runnable action) {
    saving = action;
  }

  @Override
  public NodeSpec spec() {
    return new NodeSpec(
        "queued",
        "Queued",
        "Gives queued rows.",
        NodeSpec.Category.SOURCE,
        "play",
        NodeSpec.Inputs.NONE,
        List.of());
  }

  @Override
  public Operation plan(NodeContext node) {
    return new Operation.Follow(this);
  }

  @Override
  public String summary(Draft draft) {
    return "";
  }

  @Override
  public Map<String, Output> outputs() {
    return Map.of(MAIN, new Output(COLUMNS, edge));
  }

  @Override
  public String identity() {
    return "queued";
  }

  @Override
  public String explain() {
    return "queued rows";
  }

  @Override
  public Feed.Reader open(Workbench bench, Terms terms) {
    return new Feed.Reader() {
      private int read = bench.saved().as(Integer.class).orElse(0);

      @Override
      public Batch next(long now, int most) {
        int count = Math.min(most, rows.size() - read);
        Watermarks watermarks = Watermarks.afterRows(read, (long) read + count, count);
        String values =
            IntStream.range(0, count)
                .mapToObj(i -> "(" + rows.get(read + i) + ", " + i + ")")
                .collect(joining(", "));
        String query =
            "SELECT k, v, %s FROM (VALUES %s) AS t(k, v, sign, place)"
                .formatted(Carried.of("place", read + " + place", "sign"), values);
        read += count;
        return new Batch(
            Map.of(
                MAIN,
                count == 0
                    ? Flow.empty(COLUMNS, watermarks)
                    : Flow.atRest(query, count, watermarks)),
            read < rows.size() ? Supply.BACKLOG : terms.follows() ? Supply.WAITING : Supply.SPENT);
      }

      @Override
      public Saved save() {
        saving.run();
        saving = () -> {};
        return Saved.of(read, List.of());
      }
    };
  }
}
