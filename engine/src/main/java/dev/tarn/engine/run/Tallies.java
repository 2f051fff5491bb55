package dev.tarn.engine.run;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBFunctions;

/**
 * Counts the rows of each output while a fused query runs. DuckDB calls a function once for each
 * vector of rows that passes, so Java never sees a row. The function leaves its result unset, which
 * is NULL and spares a write for each row.
 */
final class Tallies implements AutoCloseable {
  private static final Map<Long, AtomicLong> OPEN = new ConcurrentHashMap<>();
  private static final AtomicLong NEXT_ID = new AtomicLong();

  private final Plan plan;
  private final Map<PortRef, Long> ids = new HashMap<>();
  private final Map<PortRef, AtomicLong> counts = new ConcurrentHashMap<>();

  /** For each output, the one whose count it shares; itself if it needs its own. */
  private final Map<PortRef, PortRef> owners = new LinkedHashMap<>();

  Tallies(Plan plan, Session session) {
    this.plan = plan;
    for (PlannedNode node : plan.nodes()) {
      for (String port : node.outputs().keySet()) {
        PortRef output = new PortRef(node.name(), port);
        owners.put(output, inherits(node) ? owner(node.from().getFirst()) : output);
      }
    }
    session.install(
        "tarn_tally",
        connection ->
            DuckDBFunctions.scalarFunction()
                .withName("tarn_tally")
                .withParameter(long.class)
                .withReturnType(long.class)
                .withVolatile()
                .withVectorizedFunction(
                    (rows, _) -> {
                      AtomicLong count =
                          rows.rowCount() == 0 ? null : OPEN.get(rows.vector(0).getLong(0));
                      if (count != null) {
                        count.addAndGet(rows.rowCount());
                      }
                    })
                .register(connection));
  }

  /**
   * A query with the same rows that counts them, if that is needed. A sample of everything costs
   * nothing, and the optimiser moves no filter across one, which would change what is counted.
   */
  String around(PortRef output, String query) {
    if (!owner(output).equals(output)) {
      return query;
    }
    long id = ids.computeIfAbsent(output, _ -> NEXT_ID.incrementAndGet());
    OPEN.put(id, count(output));
    return fence("SELECT * FROM (" + fence(query) + ") WHERE tarn_tally(" + id + ") IS NULL");
  }

  /** Counts rows whose number is known without reading. */
  void add(PortRef output, long rows) {
    if (owner(output).equals(output)) {
      count(output).addAndGet(rows);
    }
  }

  long rows(PortRef output) {
    return count(owner(output)).get();
  }

  /** The counts so far of these outputs. A sink's is that of the rows it took. */
  Map<String, Long> sample(Collection<PortRef> outputs) {
    Map<String, Long> sample = new LinkedHashMap<>();
    outputs.forEach(output -> sample.put(output.toString(), rows(plan.shown(output))));
    return sample;
  }

  private static boolean inherits(PlannedNode node) {
    return node.operation() instanceof Operation.Write
        || node.operation() instanceof Operation.Audit
        || node.operation() instanceof Operation.Publish
        || (node.operation() instanceof Operation.Transform
            && node.reach().keepsCount()
            && node.from().size() == 1);
  }

  private PortRef owner(PortRef output) {
    return requireNonNull(owners.get(output));
  }

  private AtomicLong count(PortRef output) {
    return counts.computeIfAbsent(output, _ -> new AtomicLong());
  }

  private static String fence(String query) {
    return "SELECT * FROM (" + query + ") USING SAMPLE 100 PERCENT (system)";
  }

  @Override
  public void close() {
    ids.values().forEach(OPEN::remove);
  }
}
