package dev.tarn.engine.node;

import dev.tarn.engine.compute.Session;

/** Somewhere outside the lake that rows go, as planned. */
public interface Sink {
  /** Names what is written, such as a file's path. No two sinks of a pipeline may have the same. */
  String target();

  /** Starts writing for one run. */
  Writer open(Session session);

  /** Takes rows step by step, out of sight until the run's tables have committed. */
  interface Writer extends AutoCloseable {
    /**
     * Takes one step's rows.
     *
     * @param query must be run once, and appear unchanged in the statement sent to DuckDB
     * @return the number of rows taken
     */
    long write(String query);

    /** Makes what was written visible. */
    void publish();

    /** Discards whatever was not published. */
    @Override
    void close();
  }
}
