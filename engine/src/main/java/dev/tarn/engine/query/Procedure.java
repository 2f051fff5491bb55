package dev.tarn.engine.query;

import java.util.List;
import java.util.stream.Collectors;

/** What CALL can run. {@link Procedures} lists them all. */
interface Procedure {
  /** In lower case, as in Iceberg's Spark documentation. */
  String name();

  /** In the order of positional arguments. */
  List<Parameter<?>> parameters();

  /** Such as {@code name(table, [option])}. */
  default String usage() {
    return parameters().stream()
        .map(parameter -> parameter.required() ? parameter.name() : "[" + parameter.name() + "]")
        .collect(Collectors.joining(", ", name() + "(", ")"));
  }

  /** Stages its changes in the step's transaction, which the script commits. */
  Outcome call(Arguments arguments, Step step);
}
