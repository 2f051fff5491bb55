package dev.tarn.engine.run;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Fusion;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Finds the node at fault when a fused query fails. */
final class Blame {
  /** The search repeats work that may be long, and the user is waiting for the error. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private Blame() {}

  /**
   * What to throw in place of {@code failure}.
   *
   * @param fallback the node that asked for the query
   */
  static TarnException of(
      QueryException failure,
      Fusion.Fused query,
      String fallback,
      Plan plan,
      Sources sources,
      Session session) {
    List<String> nodes = query.parts().keySet().stream().map(PortRef::node).distinct().toList();
    Optional<TarnException> ownedUp = sources.diagnose(failure, nodes);
    if (ownedUp.isPresent()) {
      return ownedUp.get();
    }
    TarnException explained = plan.lake().explain(failure, session);
    if (!explained.equals(failure)) {
      return NodeFailure.at(fallback, explained);
    }
    Optional<String> node = query.blamed(failure);
    if (node.isEmpty() && !failure.isOfTheMachine()) {
      node = search(query, plan, session);
    }
    return NodeFailure.at(node.orElse(fallback), failure);
  }

  /**
   * DuckDB gives no position for some errors. Computing each output in turn finds the first to
   * fail.
   */
  private static Optional<String> search(Fusion.Fused query, Plan plan, Session failed) {
    Cancellation impatience = new Cancellation();
    CompletableFuture.delayedExecutor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .execute(impatience::cancel);
    try (var _ = failed.cancellation().onCancel(impatience::cancel);
        Session session = failed.sibling(impatience)) {
      for (PortRef output : query.parts().keySet()) {
        try (Draw draw = new Draw(plan, output, session)) {
          session.execute("SELECT min(hash(*COLUMNS(*))) FROM (" + draw.query().sql() + ")");
        } catch (TarnException e) {
          return e.kind() == TarnException.Kind.CANCELLED
              ? Optional.empty()
              : Optional.of(output.node());
        }
      }
    }
    return Optional.empty();
  }
}
