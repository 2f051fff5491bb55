package dev.tarn.engine.query;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import java.util.List;
import java.util.Optional;

/** What a statement has to show once it has taken effect. */
sealed interface Outcome {
  /** Rows. */
  record Shown(Result result) implements Outcome {}

  /** One line that says what was done. */
  record Told(String message) implements Outcome {}

  /** One row of whole numbers; an empty one is NULL. */
  static Outcome numbers(Session session, List<String> names, List<Optional<Long>> values) {
    return new Shown(
        Result.of(
            session,
            names.stream().map(name -> new Column(name, DataType.Simple.BIGINT)).toList(),
            List.of(values.stream().map(value -> value.map(String::valueOf)).toList())));
  }
}
