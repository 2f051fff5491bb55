package dev.tarn.plugins.standard.file;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.LakeReader;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.stream.state.Bench;
import dev.tarn.engine.stream.state.Workshop;
import dev.tarn.plugins.standard.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** Runs the feed of the node {@code files} step by step, with no lake and a clock that is given. */
final class FeedRuns implements AutoCloseable {
  private final TestProject project;
  private final String yaml;
  private final Path folder;
  private final Database database;
  private Map<String, Saved> saved = Map.of();

  /** What checkpoints have committed: each row with its time and the watermark that it met. */
  final List<String> rows = new ArrayList<>();

  final List<String> rejects = new ArrayList<>();

  /** One run. */
  final class Run implements AutoCloseable {
    private final Workshop workshop;
    private final Bench bench;
    private final Feed.Reader reader;
    private final List<String> newRows = new ArrayList<>();
    private final List<String> newRejects = new ArrayList<>();

    private Run(boolean follows, boolean drains, Cancellation token) {
      Operation operation =
          project
              .workspace()
              .plan(TestProject.document(yaml), Map.of(), token)
              .node("files")
              .operation();
      workshop = new Workshop(database.session(token));
      bench = new Bench(workshop, folder, saved, query -> query, _ -> true, _ -> {});
      reader =
          ((Operation.Follow) operation)
              .feed()
              .open(bench, new Feed.Terms(follows, drains, true, NO_LAKE));
      bench.keep(reader);
    }

    Feed.Supply step(long now, int most) {
      Feed.Batch batch = reader.next(now, most);
      Flow main = requireNonNull(batch.flows().get(NodeType.MAIN));
      Flow bad = requireNonNull(batch.flows().get(ReadFile.REJECTS));
      assertThat(main.guess() + bad.guess()).isLessThanOrEqualTo(most);
      read(main, newRows, true);
      read(bad, newRejects, false);
      workshop.endStep();
      return batch.supply();
    }

    private void read(Flow flow, List<String> lines, boolean isTimed) {
      if (flow.isEmpty()) {
        return;
      }
      String query =
          "SELECT concat_ws('|', *COLUMNS(* EXCLUDE (%s))), %s, %s FROM (%s) ORDER BY 3"
              .formatted(Carried.ALL, Carried.TIME, Carried.PLACE, flow.rows());
      workshop
          .session()
          .forEach(
              query,
              row -> {
                String time =
                    " at %s after %s"
                        .formatted(row.getLong(2), flow.watermarks().before(row.getLong(3)));
                lines.add(row.getString(1) + (isTimed ? time : ""));
              });
    }

    Map<String, Saved> checkpoint() {
      saved = bench.save();
      bench.committed();
      rows.addAll(newRows);
      rejects.addAll(newRejects);
      newRows.clear();
      newRejects.clear();
      return saved;
    }

    @Override
    public void close() {
      workshop.abandon();
      bench.close();
      workshop.session().close();
    }
  }

  private static final LakeReader NO_LAKE =
      (LakeReader)
          java.lang.reflect.Proxy.newProxyInstance(
              FeedRuns.class.getClassLoader(),
              new Class<?>[] {LakeReader.class},
              (_, _, _) -> {
                throw new UnsupportedOperationException("Files need no lake");
              });

  FeedRuns(TestProject project, String yaml) {
    this.project = project;
    this.yaml = yaml;
    this.folder = project.path("state-" + UUID.randomUUID());
    this.database = Database.open(project.workspace().project().zone(), folder, Optional.empty());
  }

  /** Does work in a run, and again in a new one whenever the feed asks for that. */
  void run(boolean follows, boolean drains, Consumer<Run> work) {
    Cancellation token = new Cancellation();
    while (true) {
      try (Run run = new Run(follows, drains, token)) {
        work.accept(run);
        return;
      } catch (Feed.Relearned startOver) {
        token.check();
      }
    }
  }

  @Override
  public void close() {
    database.close();
  }
}
