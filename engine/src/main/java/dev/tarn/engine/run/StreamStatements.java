package dev.tarn.engine.run;

import static dev.tarn.engine.run.PromptPipeline.RESULT;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.query.Script;
import dev.tarn.engine.sql.Fragment;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.StreamSources;
import dev.tarn.engine.sql.StreamText;
import dev.tarn.engine.stream.state.Workshop;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Runs the streaming queries of a script, each as a pipeline that commits nothing. */
public final class StreamStatements implements Script.Streams {
  /** Few enough for the first rows of a long backlog to show soon. */
  private static final int BATCH_ROWS = 100_000;

  private final Consumer<Consumer<Surroundings>> lender;

  /** {@code lender} does some work with surroundings of its own. */
  public StreamStatements(Consumer<Consumer<Surroundings>> lender) {
    this.lender = lender;
  }

  @Override
  public boolean takes(Fragment query) {
    return StreamText.isStreaming(query.sql())
        || StreamSources.calls(query.sql(), PromptPipeline.functions());
  }

  @Override
  public void check(Fragment query) {
    lender.accept(surroundings -> new Reading(surroundings, query).pipeline.plan());
  }

  @Override
  public void run(Fragment query, Script.Output output, boolean isLast) {
    lender.accept(
        surroundings -> {
          try {
            new Reading(surroundings, query).run(output, isLast);
          } catch (NodeFailure e) {
            String own = RESULT.node() + ": ";
            throw e.getMessage().startsWith(own)
                ? TarnException.failed(e.getMessage().substring(own.length()), e)
                : e;
          }
        });
  }

  /** One query, with the clauses that apply to its result and not to its stream set aside. */
  private static final class Reading {
    private final Surroundings surroundings;
    private final PromptPipeline pipeline;
    private final boolean grows;
    private final Optional<String> order;
    private final long limit;
    private long shown;
    private long tooLate;

    Reading(Surroundings surroundings, Fragment query) {
      this.surroundings = surroundings;
      pipeline = new PromptPipeline(surroundings, query);
      StreamSources text = pipeline.query();
      boolean streams = pipeline.streams();
      grows = streams && pipeline.text().isStream();
      order = streams && !grows ? text.takeOrder() : Optional.empty();
      limit = grows ? text.takeLimit().orElse(Long.MAX_VALUE) : Long.MAX_VALUE;
      if (!streams) {
        pipeline.text().clauses().asOf().map(Located::span).ifPresent(text::drop);
      }
    }

    void run(Script.Output output, boolean isLast) {
      Plan plan = pipeline.plan();
      EdgeKind kind = plan.kind(RESULT).orElseThrow();
      if (kind == EdgeKind.BOUNDED) {
        var _ =
            Preview.read(
                surroundings,
                plan,
                RESULT,
                result -> {
                  output.accept(ordered(result), isLast);
                  return true;
                });
        return;
      }
      order.ifPresent(clause -> checkOrder(clause, pipeline.plan()));
      if (grows && output.wantsWithdrawals()) {
        pipeline.query().select("Sys.Undo AS " + Sql.name(UNDO));
        plan = pipeline.plan();
      }
      var _ =
          StartOver.retrying(
              plan,
              _ -> pipeline.plan(),
              current -> {
                try (Rehearsal stream = new Rehearsal(surroundings, current, Set.of(RESULT))) {
                  if (grows) {
                    follow(stream, current, output);
                  } else {
                    String table = stream.table(RESULT, BATCH_ROWS, _ -> false);
                    output.accept(ordered(result(current, table)), isLast);
                  }
                  return true;
                }
              });
    }

    private void checkOrder(String clause, Plan plan) {
      String rows = Sql.noRows(plan.columns(RESULT).orElseThrow());
      try {
        surroundings.files().describe("SELECT * FROM (" + rows + ") " + clause);
      } catch (QueryException e) {
        throw TarnException.invalid(
            "A table made of a stream is sorted by its own columns. Select what ORDER BY needs, and"
                + " order by its name or number. "
                + e.summary());
      }
    }

    private void follow(Rehearsal stream, Plan plan, Script.Output output) {
      if (shown > 0) {
        throw TarnException.failed(
            "New rows need other columns or types than the first ones had. Run the query again.");
      }
      output.grow(result(plan, Sql.noRows(plan.columns(RESULT).orElseThrow())), 0);
      StreamControl control = new StreamControl();
      StreamWatcher watcher =
          step -> {
            show(step.flow(RESULT), plan, output);
            tooLate = step.gauges(RESULT.node()).getOrDefault(Gauge.TOO_LATE_ROWS, 0L);
            if (shown == limit) {
              control.stop();
            }
          };
      stream.run(new StreamOptions(true, true, true, BATCH_ROWS, control, watcher));
      output.tell(
          "The stream ended after %s.%s"
              .formatted(
                  Counts.of(shown, "row"),
                  tooLate == 0
                      ? ""
                      : " %s came too late for a window.".formatted(Counts.of(tooLate, "row"))));
    }

    private void show(Flow flow, Plan plan, Script.Output output) {
      if (flow.isEmpty() || shown == limit) {
        return;
      }
      Workshop workshop = new Workshop(surroundings.files());
      Workbench.Held rows =
          workshop.hold(
              "SELECT * EXCLUDE (%s) FROM (%s) ORDER BY %s, COLUMNS(*)%s"
                  .formatted(
                      Carried.ALL,
                      flow.rows(),
                      Carried.PLACE,
                      limit == Long.MAX_VALUE ? "" : " LIMIT " + (limit - shown)));
      shown += rows.count();
      if (rows.count() > 0) {
        output.grow(result(plan, rows.rows()), rows.count());
      }
      workshop.endStep();
    }

    private Result result(Plan plan, String query) {
      return Result.small(surroundings.files(), plan.columns(RESULT).orElseThrow(), query);
    }

    private Result ordered(Result rows) {
      return Result.fleeting(
          surroundings.files(),
          rows.columns(),
          "SELECT * FROM (" + rows.query() + ") " + order.orElse(""));
    }
  }
}
