package dev.tarn.engine.compute;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;

/** DuckDB refused a statement. The message is DuckDB's own, without its type or the SQL. */
public final class QueryException extends TarnException {
  private static final long serialVersionUID = 1L;

  private final String sql;
  private final transient JsonNode details;

  private QueryException(String message, String sql, JsonNode details, SQLException cause) {
    super(Kind.FAILED, message, cause);
    this.sql = sql;
    this.details = details;
  }

  static QueryException from(SQLException cause, String sql) {
    String raw = String.valueOf(cause.getMessage());
    int start = raw.indexOf("{\"exception_type\"");
    JsonNode details = MissingNode.getInstance();
    if (start >= 0) {
      try {
        details = new ObjectMapper().readTree(raw.substring(start));
      } catch (JsonProcessingException e) {
        cause.addSuppressed(e);
      }
    }
    return new QueryException(details.path("exception_message").asText(raw), sql, details, cause);
  }

  /** The message on one line, without DuckDB's lists of candidates and its advice on settings. */
  public String summary() {
    if (type().equals("Out of Memory")) {
      return "The query needs more memory than it may use. Raise memory-limit in tarn.yaml.";
    }
    return getMessage()
        .lines()
        .map(String::strip)
        .takeWhile(line -> !line.startsWith("Candidate functions") && !line.startsWith("LINE "))
        .filter(line -> !line.isEmpty())
        .map(
            line ->
                line.replaceFirst(",? or SET \\w+ ?=.*", ".")
                    .replaceFirst("^Values list ", "The table ")
                    .replace("Candidate bindings:", "Similar columns:"))
        .limit(3)
        .map(line -> line.matches(".*[.?!]") ? line : line + ".")
        .collect(joining(" "));
  }

  /** The statement that was sent. */
  public String sql() {
    return sql;
  }

  /**
   * DuckDB's name for the kind of error, such as {@code Binder}, {@code Conversion} or {@code IO}.
   */
  public String type() {
    return detail("exception_type").orElse("");
  }

  /** Whether the disk or the memory is at fault, and not the query or its rows. */
  public boolean isOfTheMachine() {
    return Set.of("IO", "Out of Memory", "Permission").contains(type());
  }

  /** One of the extra facts that DuckDB attaches, such as {@code name} or {@code candidates}. */
  public Optional<String> detail(String key) {
    return Optional.ofNullable(details.path(key).asText(null));
  }

  /** The part of {@link #sql} at fault. */
  public Optional<Span> span() {
    return detail("location").map(location -> new ByteOffsets(sql).span(location));
  }
}
