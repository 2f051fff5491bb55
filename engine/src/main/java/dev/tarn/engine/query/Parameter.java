package dev.tarn.engine.query;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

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
    return text(name).map(text -> whole(name, text));
  }

  /** A whole number that is not negative. */
  static Parameter<Integer> count(String name) {
    return whole(name)
        .map(
            number -> {
              if (number < 0) {
                throw TarnException.invalid(name + " cannot be negative.");
              }
              return (int) Math.min(number, Integer.MAX_VALUE);
            });
  }

  /** A list of whole numbers. */
  static Parameter<List<Long>> wholes(String name) {
    return new Parameter<>(
        name,
        true,
        "array_to_string(CAST(v AS VARCHAR[]), ',')",
        text ->
            Pattern.compile(",")
                .splitAsStream(text)
                .filter(item -> !item.isEmpty())
                .map(item -> whole(name, item))
                .toList());
  }

  private static long whole(String name, String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw TarnException.invalid(name + " must be a whole number, not " + text + ".");
    }
  }

  /** A time without an offset is in the project's zone. */
  static Parameter<Instant> time(String name) {
    return new Parameter<>(
        name,
        true,
        "CAST(epoch_us(CAST(v AS TIMESTAMPTZ)) AS VARCHAR)",
        micros -> Instant.EPOCH.plus(Long.parseLong(micros), ChronoUnit.MICROS));
  }

  static Parameter<Boolean> flag(String name) {
    return new Parameter<>(name, true, "CAST(CAST(v AS BOOLEAN) AS VARCHAR)", Boolean::valueOf);
  }

  /** A map, or a row of keys and values in turn. A NULL value is empty. */
  static Parameter<Map<String, Optional<String>>> entries(String name) {
    return new Parameter<>(name, true, "CAST(to_json(v) AS VARCHAR)", json -> entries(name, json));
  }

  private static Map<String, Optional<String>> entries(String name, String json) {
    JsonNode tree;
    try {
      tree = new ObjectMapper().readTree(json);
    } catch (JsonProcessingException e) {
      tree = MissingNode.getInstance();
    }
    if (!tree.isObject() && !(tree.isArray() && tree.size() % 2 == 0)) {
      throw TarnException.invalid(name + " must be a map, such as map('key', 'value').");
    }
    Map<String, Optional<String>> entries = new LinkedHashMap<>();
    tree.forEachEntry((key, value) -> entries.put(key, Optional.ofNullable(value.asText(null))));
    for (int i = 0; tree.has(i); i += 2) {
      entries.put(tree.path(i).asText(), Optional.ofNullable(tree.path(i + 1).asText(null)));
    }
    return entries;
  }

  <R> Parameter<R> map(Function<T, R> next) {
    return new Parameter<>(name, required, asText, read.andThen(next));
  }

  Parameter<T> optional() {
    return new Parameter<>(name, false, asText, read);
  }
}
