package dev.tarn.engine.stream.view;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.sql.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A join of two tables, of which at least one is a stream's present value.
 *
 * @param match the condition, which is known to bind
 * @param columns each output column's name and SQL, in order, which is known to bind
 */
public record Joining(
    Input left, Input right, JoinKind kind, String match, Map<String, String> columns) {
  /**
   * What any operator of a join needs to know.
   *
   * @param items the select list of the output's columns
   */
  public record Parts(JoinSide left, JoinSide right, String items, List<Column> columns) {}

  /**
   * Whether it only looks up rows that are never withdrawn in a bounded table, and so needs no
   * state.
   */
  public boolean isRowWise() {
    boolean isLeftBounded = !left.edge().isStream();
    Input stream = isLeftBounded ? right : left;
    return (isLeftBounded || !right.edge().isStream())
        && !stream.edge().withdraws()
        && !kind.watches(isLeftBounded);
  }

  /**
   * An operator whose work in a step follows the keys that changed.
   *
   * @return empty if its SQL depends on more than the columns of a pair of rows, so that all must
   *     be {@link Recompute recomputed}
   */
  public Optional<Operator> operator(Session session) {
    return parts(session).map(parts -> operator(parts, Selection.parse(columns, session)));
  }

  /** The join taken apart; empty if its SQL depends on more than the columns of a pair of rows. */
  public Optional<Parts> parts(Session session) {
    Expression condition = Expression.parse(match, session);
    Map<String, Expression> shown = Selection.parse(columns, session);
    List<Expression> all = Stream.concat(Stream.of(condition), shown.values().stream()).toList();
    if (!all.stream().allMatch(each -> each.isSelfContained(inputs()))) {
      return Optional.empty();
    }
    String items = String.join(", ", Selection.items(columns));
    String from = " FROM %s %s JOIN %s ON %s".formatted(left.sql(), kind, right.sql(), match);
    // An aggregate does not bind beside a star.
    Optional<List<Column>> described =
        describe("SELECT " + items + ", " + left.sql() + ".*" + from, session);
    if (described.isEmpty()) {
      return Optional.empty();
    }
    List<JoinSide.Key> leftKey = new ArrayList<>();
    List<JoinSide.Key> rightKey = new ArrayList<>();
    for (Expression conjunct : condition.conjuncts()) {
      conjunct
          .equated()
          .flatMap(this::across)
          .ifPresent(equality -> addKey(equality, leftKey, rightKey, session));
    }
    JoinSide first =
        new JoinSide(left, true, Selection.needed(left, inputs(), all, List.of()), leftKey);
    JoinSide second =
        new JoinSide(right, false, Selection.needed(right, inputs(), all, List.of()), rightKey);
    List<Column> output = described.get().subList(0, columns.size());
    return Optional.of(new Parts(first, second, items, output));
  }

  private Operator operator(Parts parts, Map<String, Expression> shown) {
    JoinSide first = parts.left();
    JoinSide second = parts.right();
    boolean onlyGrows =
        (kind == JoinKind.INNER || kind == JoinKind.SEMI)
            && !first.withdraws()
            && !second.withdraws();
    Edge edge =
        new Edge(
            onlyGrows ? EdgeKind.APPEND_ONLY : EdgeKind.CHANGING, key(first, second, shown), false);
    return new JoinedTables(
        first, second, kind, match, parts.items(), new Output(parts.columns(), edge));
  }

  /** An equality with the left's value first, if each of its values is of one side. */
  private Optional<Expression.Equality> across(Expression.Equality equality) {
    boolean isSwapped = equality.left().columns(left, inputs()).isEmpty();
    Expression ofLeft = isSwapped ? equality.right() : equality.left();
    Expression ofRight = isSwapped ? equality.left() : equality.right();
    return isOnlyOf(ofLeft, left, right) && isOnlyOf(ofRight, right, left)
        ? Optional.of(new Expression.Equality(ofLeft, ofRight, equality.pairsNulls()))
        : Optional.empty();
  }

  /**
   * Makes such an equality a key. Each value keeps its own type, so that what is stored stays the
   * same when a column widens.
   */
  private void addKey(
      Expression.Equality equality,
      List<JoinSide.Key> leftKey,
      List<JoinSide.Key> rightKey,
      Session session) {
    Expression ofLeft = equality.left();
    Expression ofRight = equality.right();
    String leftSql = ofLeft.sql();
    String rightSql = ofRight.sql();
    describe(
            "SELECT %s, %s FROM %s, %s".formatted(leftSql, rightSql, left.sql(), right.sql()),
            session)
        .ifPresent(
            values -> {
              boolean pairsNulls = equality.pairsNulls();
              leftKey.add(
                  key(
                      ofLeft.asColumn(left),
                      leftSql,
                      values.getFirst().type(),
                      pairsNulls,
                      leftKey));
              rightKey.add(
                  key(
                      ofRight.asColumn(right),
                      rightSql,
                      values.getLast().type(),
                      pairsNulls,
                      rightKey));
            });
  }

  private static JoinSide.Key key(
      Optional<Column> plain,
      String sql,
      DataType type,
      boolean pairsNulls,
      List<JoinSide.Key> earlier) {
    return plain
        .filter(column -> earlier.stream().noneMatch(key -> key.column().equals(column)))
        .map(column -> new JoinSide.Key(column, "", pairsNulls))
        .orElse(new JoinSide.Key(new Column("tarn:key " + earlier.size(), type), sql, pairsNulls));
  }

  private boolean isOnlyOf(Expression value, Input own, Input other) {
    return !value.columns(own, inputs()).isEmpty() && value.columns(other, inputs()).isEmpty();
  }

  /** One side's key, if a row of it is in at most one pair; else both sides' keys together. */
  private List<String> key(JoinSide first, JoinSide second, Map<String, Expression> shown) {
    List<String> ofLeft = shownKey(left, shown);
    if (!kind.pairs()
        || (!ofLeft.isEmpty() && isUnique(second, first) && !kind.keepsUnmatched(false))) {
      return ofLeft;
    }
    List<String> ofRight = shownKey(right, shown);
    if (!ofRight.isEmpty() && isUnique(first, second) && !kind.keepsUnmatched(true)) {
      return ofRight;
    }
    return ofLeft.isEmpty() || ofRight.isEmpty() || kind == JoinKind.FULL
        ? List.of()
        : Stream.concat(ofLeft.stream(), ofRight.stream()).toList();
  }

  /** Whether at most one row of a side matches. Two texts, say, may equal one number. */
  private static boolean isUnique(JoinSide side, JoinSide other) {
    List<String> equated = new ArrayList<>();
    for (int i = 0; i < side.key().size(); i++) {
      Column column = side.key().get(i).column();
      DataType given = other.key().get(i).column().type();
      if (given.equals(column.type()) || (given.isInteger() && column.type().isInteger())) {
        equated.add(column.name());
      }
    }
    List<String> own = ownKey(side.input());
    return !own.isEmpty() && equated.containsAll(own);
  }

  /** The output's names for an input's key; empty unless it has them all. */
  private static List<String> shownKey(Input input, Map<String, Expression> shown) {
    List<String> own = ownKey(input);
    List<String> names =
        own.stream()
            .flatMap(
                name ->
                    shown.entrySet().stream()
                        .filter(
                            entry ->
                                entry
                                    .getValue()
                                    .asColumn(input)
                                    .map(Column::name)
                                    .equals(Optional.of(name)))
                        .map(Map.Entry::getKey)
                        .limit(1))
            .toList();
    return names.size() == own.size() ? names : List.of();
  }

  /** All discarding panes of a window stand at once, and have the same key. */
  private static List<String> ownKey(Input input) {
    return input.kind() == EdgeKind.DISCARDING_PANES ? List.of() : input.edge().key();
  }

  private List<Input> inputs() {
    return List.of(left, right);
  }

  private Optional<List<Column>> describe(String query, Session session) {
    try {
      return Optional.of(Selection.describe(query, inputs(), session));
    } catch (QueryException e) {
      return Optional.empty();
    }
  }
}
