package dev.tarn.engine.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.data.Sql;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A value of streaming SQL that DuckDB does not know. In a query it becomes an expression of the
 * right type, so that DuckDB can check all the rest, and is found again in the syntax tree.
 */
public enum StreamMark {
  TUMBLE("TUMBLE(time, INTERVAL '2' MINUTES), with an offset as a third argument if need be"),
  HOP("HOP(time, slide, size), with an offset as a fourth argument if need be"),
  SESSION("SESSION(time, INTERVAL '1' MINUTE)"),
  CUMULATE("CUMULATE(time, step, size)"),
  UNDO("Undo", "BOOLEAN"),
  EMIT_TIME("EmitTime", "TIMESTAMPTZ"),
  EMIT_TIMING("EmitTiming", "VARCHAR"),
  EMIT_INDEX("EmitIndex", "BIGINT"),
  ARRIVAL("MTime", "TIMESTAMPTZ");

  private final String word;
  private final String type;
  private final String usage;

  StreamMark(String usage) {
    this.word = name();
    this.type = "STRUCT(\"start\" TIMESTAMPTZ, \"end\" TIMESTAMPTZ)";
    this.usage = usage;
  }

  StreamMark(String word, String type) {
    this.word = word;
    this.type = type;
    this.usage = "";
  }

  public boolean isWindow() {
    return !usage.isEmpty();
  }

  /** Whether it tells how a row of the result was emitted. */
  public boolean isOfEmission() {
    return !isWindow() && this != ARRIVAL;
  }

  /** A function's name, or what follows {@code Sys.}. */
  public String word() {
    return word;
  }

  String usage() {
    return usage;
  }

  /** Whether a window takes so many lengths of time. */
  boolean takes(int lengths) {
    int least = this == HOP || this == CUMULATE ? 2 : 1;
    return lengths == least || (lengths == least + 1 && (this == TUMBLE || this == HOP));
  }

  static Optional<StreamMark> named(String word, boolean isWindow) {
    return Stream.of(values())
        .filter(mark -> mark.isWindow() == isWindow && mark.word.equalsIgnoreCase(word))
        .findFirst();
  }

  /** The SQL before its arguments. */
  String opening() {
    return "struct_extract(struct_pack(" + Sql.name("tarn:" + name()) + " := hash(";
  }

  /** The SQL after them. */
  String closing() {
    return "), v := CAST(NULL AS " + type + ")), 'v')";
  }

  /** The mark that an expression of a syntax tree is. */
  public static Optional<StreamMark> of(JsonNode expression) {
    String name = packed(expression).path("name").asText();
    return name.startsWith("tarn:")
        ? Stream.of(values()).filter(mark -> name.equals("tarn:" + mark.name())).findFirst()
        : Optional.empty();
  }

  /** A window's time and lengths. */
  public static List<JsonNode> arguments(JsonNode mark) {
    return QueryTree.arguments(packed(mark).path("expression"));
  }

  private static JsonNode packed(JsonNode expression) {
    return expression.path("arguments").path(0).path("expression").path("arguments").path(0);
  }
}
