package dev.tarn.engine.travel;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.Cancellation;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs queries over one view of the lake, and names the file if one fails on damage. */
record Sessions(LakeView lake, Function<Cancellation, Session> opener) {
  <T> T get(Cancellation cancellation, Function<Session, T> work) {
    try (Session session = opener.apply(cancellation)) {
      try {
        return work.apply(session);
      } catch (QueryException e) {
        throw lake.explain(e, session);
      }
    }
  }

  void run(Cancellation cancellation, Consumer<Session> work) {
    get(
        cancellation,
        session -> {
          work.accept(session);
          return true;
        });
  }
}
