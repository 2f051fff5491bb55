package dev.tarn.engine.query;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;

/**
 * A parameter of a procedure.
 *
 * @param asText SQL that turns the argument, named {@code v}, into the text that {@code read} takes
 */
record Parameter<T>(String name, boolean required, String asText, Function<String, T> read) {
  static final Parameter<TableName> TABLE = text("table").map(TableName::parse);

  static Parameter<String> text(String name) {
    return new Parameter<>(name, true, "CAST(v AS VARCHAR)", text -> text);
  }

  static Parameter<Long> whole(String name) {
    return text(name)
        .map(
            text -> {
              try {
                return Long.parseLong(text);
              } catch (NumberFormatException e) {
                throw TarnException.invalid(name + " must be a whole number, not " + text + ".");
              }
            });
  }

  /** A time without an offset is in the project's zone. */
  static Parameter<Instant> time(String name) {
    return new Parameter<>(
        name,
        true,
        "CAST(epoch_us(CAST(v AS TIMESTAMPTZ)) AS VARCHAR)",
        micros -> Instant.EPOCH.plus(Long.parseLong(micros), ChronoUnit.MICROS));
  }

  <R> Parameter<R> map(Function<T, R> next) {
    return new Parameter<>(name, required, asText, read.andThen(next));
  }

  Parameter<T> optional() {
    return new Parameter<>(name, false, asText, read);
  }
}
