package dev.tarn.engine.stream.state;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What the nodes of one run share: its session, and what lasts only for a step. */
public final class Workshop {
  private static final AtomicLong NAMES = new AtomicLong();

  private final Session session;
  private final List<Runnable> closings = new ArrayList<>();

  public Workshop(Session session) {
    this.session = session;
  }

  public Session session() {
    return session;
  }

  /** A quoted name for a temporary table, which no other has. */
  public String freeName() {
    return Sql.name("tarn:rows " + NAMES.incrementAndGet());
  }

  /** Runs a query into a table that lasts as long as the session. */
  public Workbench.Held keep(String query) {
    String table = freeName();
    return new Workbench.Held(
        table, session.update("CREATE TEMPORARY TABLE " + table + " AS " + query));
  }

  /** Runs a query into a table that is dropped when the step ends. */
  public Workbench.Held hold(String query) {
    Workbench.Held held = keep(query);
    atEndOfStep(() -> session.execute("DROP TABLE " + held.table()));
    return held;
  }

  void atEndOfStep(Runnable closing) {
    closings.add(closing);
  }

  public void endStep() {
    while (!closings.isEmpty()) {
      closings.removeLast().run();
    }
  }

  /** Frees what an abandoned step held. Its tables go with the session. */
  public void abandon() {
    while (!closings.isEmpty()) {
      try {
        endStep();
      } catch (TarnException cancelled) {
        // A cancelled session takes no more statements.
      }
    }
  }
}
