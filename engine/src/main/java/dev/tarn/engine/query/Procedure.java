package dev.tarn.engine.query;

import java.util.List;

/** What CALL can run. {@link Procedures} lists them all. */
interface Procedure {
  /** In lower case, as in Iceberg's Spark documentation. */
  String name();

  /** In the order of positional arguments. */
  List<Parameter<?>> parameters();

  /** Stages its changes in the step's transaction, which the script commits. */
  Outcome call(Arguments arguments, Step step);
}
