package dev.tarn.engine.stream.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.QueryTree;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.StreamMark;
import dev.tarn.engine.sql.StreamText;
import dev.tarn.engine.stream.window.Windowing;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A call of TUMBLE, HOP, SESSION or CUMULATE.
 *
 * @param time SQL for the row's time
 * @param lengths its other arguments, in microseconds
 */
record WindowCall(StreamMark kind, String time, List<Long> lengths, Span span) {
  private static final long MOST_WINDOWS_A_ROW = 10_000;

  static boolean is(JsonNode node) {
    return StreamMark.of(node).filter(StreamMark::isWindow).isPresent();
  }

  static WindowCall of(JsonNode node, StreamText text, QueryTree trees, Session session) {
    StreamMark kind = StreamMark.of(node).orElseThrow();
    Span span = Objects.requireNonNull(text.marks().get(kind));
    List<String> arguments = StreamMark.arguments(node).stream().map(trees::expressionSql).toList();
    List<Long> lengths = arguments.stream().skip(1).map(sql -> micros(sql, span, session)).toList();
    List<Long> sizes =
        lengths.subList(0, kind == StreamMark.HOP || kind == StreamMark.CUMULATE ? 2 : 1);
    if (sizes.stream().anyMatch(size -> size <= 0)) {
      throw new SqlMistake("A window's lengths must be above zero.", span);
    }
    if (sizes.getFirst() > sizes.getLast()
        || sizes.getLast() / sizes.getFirst() > MOST_WINDOWS_A_ROW
        || (kind == StreamMark.CUMULATE && sizes.getLast() % sizes.getFirst() != 0)) {
      throw new SqlMistake(
          "The step comes first and then the size, which must be from 1 to 10,000 steps long"
              + (kind == StreamMark.CUMULATE ? ", and a whole number of them." : "."),
          span);
    }
    return new WindowCall(kind, arguments.getFirst(), lengths, span);
  }

  /** The microseconds of SQL for an interval. */
  static long micros(String interval, Span span, Session session) {
    String query =
        "SELECT epoch_us(TIMESTAMP 'epoch' + i) FROM (SELECT CAST("
            + interval
            + " AS INTERVAL) AS i) WHERE year(i) = 0 AND month(i) = 0";
    List<Long> found;
    try {
      found = session.list(query, row -> row.getLong(1));
    } catch (QueryException notConstant) {
      found = List.of();
    }
    if (found.isEmpty()) {
      throw new SqlMistake(
          "Write a fixed length of time, such as INTERVAL '2' MINUTES. For months and years, which"
              + " vary, group by date_trunc.",
          span);
    }
    return found.getFirst();
  }

  /** Empty if the window operator has no such windows. */
  Optional<Windowing> windowing() {
    return switch (kind) {
      case TUMBLE -> Optional.of(Windowing.tumbling(lengths.getFirst(), offset(1)));
      case HOP -> Optional.of(new Windowing.Hopping(lengths.get(1), lengths.get(0), offset(2)));
      case SESSION -> Optional.of(new Windowing.Sessions(lengths.getFirst()));
      default -> Optional.empty();
    };
  }

  /** SQL for a window's value. */
  static String value(String start, String end) {
    return "struct_pack(\"start\" := %s, \"end\" := %s)".formatted(start, end);
  }

  /** A query in which each call gives the window of its row, or a row for each of its windows. */
  static JsonNode expanded(JsonNode query, StreamText text, QueryTree trees, Session session) {
    for (JsonNode key : query.findValues("group_expressions")) {
      for (JsonNode call : QueryTree.all(key).filter(WindowCall::is).toList()) {
        WindowCall window = of(call, text, trees, session);
        if (window.kind != StreamMark.TUMBLE) {
          throw window.misplaced();
        }
      }
    }
    return QueryTree.replace(
        query,
        node ->
            Optional.of(node)
                .filter(WindowCall::is)
                .map(call -> trees.expression(of(call, text, trees, session).ofRow())));
  }

  private String ofRow() {
    long step = lengths.getFirst();
    return switch (kind) {
      case TUMBLE -> between(floor(step, offset(1)), step);
      case HOP ->
          "unnest(list_transform(range(%s, %s - %s, -%s), lambda \"tarn:at\": %s))"
              .formatted(
                  floor(step, offset(2)),
                  micros(),
                  lengths.get(1),
                  step,
                  between("\"tarn:at\"", lengths.get(1)));
      case CUMULATE ->
          "unnest(list_transform(range(%1$s + %2$s, %3$s + %4$s + 1, %2$s), lambda \"tarn:at\": %5$s))"
              .formatted(
                  floor(step, 0),
                  step,
                  floor(lengths.get(1), 0),
                  lengths.get(1),
                  value(
                      Micros.instantSql(floor(lengths.get(1), 0)),
                      Micros.instantSql("\"tarn:at\"")));
      default -> throw misplaced();
    };
  }

  private SqlMistake misplaced() {
    return new SqlMistake(
        kind == StreamMark.CUMULATE
            ? "Write FROM CUMULATE(TABLE input, DESCRIPTOR(time), step, size)."
            : kind.word()
                + " must be one whole item of a plain GROUP BY, in a query without subqueries among"
                + " its expressions. Move the rest to a query around this one.",
        span);
  }

  private long offset(int index) {
    return index < lengths.size() ? lengths.get(index) : 0;
  }

  private String micros() {
    return "epoch_us(CAST(" + time + " AS TIMESTAMPTZ))";
  }

  private String floor(long step, long offset) {
    return "(%1$s - ((%1$s - (%3$s)) %% %2$s + %2$s) %% %2$s)".formatted(micros(), step, offset);
  }

  private static String between(String start, long size) {
    return value(Micros.instantSql(start), Micros.instantSql(start + " + " + size));
  }
}
