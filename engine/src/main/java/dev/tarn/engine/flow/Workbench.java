package dev.tarn.engine.flow;

import dev.tarn.engine.compute.Session;
import java.nio.file.Path;

/** What one node works with in one run of a stream. */
public interface Workbench {
  /** The run's session, which all its nodes share. */
  Session session();

  /** What the node's {@link Keeper} saved in the checkpoint that this run starts from. */
  Saved saved();

  /** A table of the node's own, with the rows that it had at that checkpoint. */
  StateTable table(String name, StateTable.Shape shape);

  /** Where the node's files lie. It exists once this has been called. */
  Path folder();

  /** A workbench with state of its own, for one of the operators that a node is made of. */
  Workbench part(String name);

  /** Saves this with the node, as a part's keeper. */
  void keep(Keeper keeper);

  /** A quoted name for a temporary table, which no other has. */
  String freeName();

  /** Runs a query into a table that is dropped when the step ends. */
  Held hold(String query);

  /** Closes something when the step ends. */
  void atEndOfStep(Runnable closing);

  /** A query that holds the node's own SQL, with the lake tables that this reads defined. */
  String scoped(String query);

  /** Whether anything reads an output. If not, its flow need only have the right watermarks. */
  boolean isWanted(String port);

  /** Tells the user something. */
  void note(String note);

  /**
   * Rows at rest.
   *
   * @param table a quoted name
   */
  record Held(String table, long count) {
    public String rows() {
      return "FROM " + table;
    }

    public Flow flow(Watermarks watermarks) {
      return Flow.atRest(rows(), count, watermarks);
    }
  }

  /** The same rows, cheap to read again. */
  default Flow atRest(Flow flow) {
    return flow.isAtRest() ? flow : hold(flow.rows()).flow(flow.watermarks());
  }
}
