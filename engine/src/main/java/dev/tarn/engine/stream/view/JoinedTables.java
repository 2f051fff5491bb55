package dev.tarn.engine.stream.view;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.stream.state.Contents;
import dev.tarn.engine.stream.state.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A join that stores both inputs. In a step, the left one's changes meet the right one as it was,
 * and then the right one's changes meet the left one as it has become. A pair's event time is the
 * later of its rows'.
 *
 * @param items the output's select list
 */
record JoinedTables(
    JoinSide left, JoinSide right, JoinKind kind, String match, String items, Output output)
    implements View {
  @Override
  public Upkeep start(Workbench bench) {
    Contents lefts = left.open(bench);
    Contents rights = right.open(bench);
    return (flows, step, changes) -> {
      List<String> parts = new ArrayList<>();
      long guess = 0;
      if (left.changesIn(flows.getFirst(), step)) {
        Contents.Change change = left.apply(lefts, flows.getFirst());
        parts.addAll(effects(left, change, lefts.table(), rights.table()));
        guess += change.count();
      }
      if (right.changesIn(flows.getLast(), step)) {
        if (right.withdraws() && !parts.isEmpty()) {
          // These read rows that are about to be removed.
          parts = new ArrayList<>(List.of(bench.hold(union(parts)).rows()));
        }
        Contents.Change change = right.apply(rights, flows.getLast());
        parts.addAll(effects(right, change, rights.table(), lefts.table()));
        guess += change.count();
      }
      if (parts.isEmpty()) {
        return changes.none();
      }
      String all = union(parts);
      if (!output.edge().withdraws()) {
        return Flow.computed(() -> changes.rows(all), guess, changes.watermarks());
      }
      Workbench.Held net = bench.hold(net(all));
      return changes.flow(net.rows(), net.count());
    };
  }

  /** Queries for what a change of one side, which {@code own} already has, does to the output. */
  private List<String> effects(
      JoinSide side, Contents.Change change, StateTable own, StateTable others) {
    List<String> parts = new ArrayList<>();
    if (change.count() == 0 || (others.size() == 0 && !kind.keepsUnmatched(side.isLeft()))) {
      return parts;
    }
    JoinSide other = other(side);
    String changed = change.signed();
    String sign = side.input().sql() + "." + Carried.SIGN;
    String keys = side.keysOf(changed);
    String partners = kind == JoinKind.INNER ? others.around(keys) : others.matching(keys);
    if (kind.pairs()) {
      parts.add(
          select(side.named(changed) + " JOIN " + other.named(partners) + " ON " + match, sign));
    }
    if (kind.watches(side.isLeft())) {
      parts.add(alone(side, filter(side, changed, kind == JoinKind.SEMI, partners), sign));
    }
    if (kind.watches(other.isLeft()) && others.size() > 0) {
      String present = own.matching(keys);
      String added = change.added().query();
      String removed = change.removed().query();
      int gain = kind == JoinKind.SEMI ? 1 : -1;
      if (change.added().count() > 0) {
        String earlier =
            "FROM ((%s) EXCEPT ALL (%s)) UNION ALL (%s)".formatted(present, added, removed);
        String gained = filter(other, filter(other, partners, true, added), false, earlier);
        parts.add(alone(other, gained, Integer.toString(gain)));
      }
      if (change.removed().count() > 0) {
        String lost = filter(other, filter(other, partners, true, removed), false, present);
        parts.add(alone(other, lost, Integer.toString(-gain)));
      }
    }
    return parts;
  }

  /** Those of a side's rows that have, or lack, a match among some of the other side's. */
  private String filter(JoinSide side, String rows, boolean matched, String others) {
    return "SELECT %s.* FROM %s %s JOIN %s ON %s"
        .formatted(
            side.input().sql(),
            side.named(rows),
            matched ? "SEMI" : "ANTI",
            other(side).named(others),
            match);
  }

  /** The output for rows of one side without a partner. */
  private String alone(JoinSide side, String rows, String sign) {
    if (!kind.pairs()) {
      return select(side.named(rows), sign);
    }
    JoinSide other = other(side);
    String nobody = Sql.noRows(Carried.after(other.columns()));
    return select(side.named(rows) + " LEFT JOIN " + other.named(nobody) + " ON true", sign);
  }

  private String select(String from, String sign) {
    String times =
        (kind.pairs() ? Stream.of(left, right) : Stream.of(left))
            .filter(side -> side.input().edge().isStream())
            .map(side -> ", " + side.input().sql() + "." + Carried.TIME)
            .collect(joining());
    return "SELECT %s, coalesce(greatest(CAST(NULL AS BIGINT)%s), 0) AS %s, %s AS %s FROM %s"
        .formatted(items, times, Carried.TIME, sign, Carried.SIGN, from);
  }

  /** Cancels additions against withdrawals. */
  private String net(String signed) {
    return """
    SELECT %1$s, %4$s, sign(%2$s) AS %2$s FROM (SELECT *, unnest(range(abs(%2$s))) FROM (
      SELECT %1$s, max(%4$s) AS %4$s, CAST(sum(%2$s) AS BIGINT) AS %2$s FROM (%3$s) GROUP BY %1$s))
    """
        .formatted(Keys.of(output.columns()).and(), Carried.SIGN, signed, Carried.TIME);
  }

  private JoinSide other(JoinSide side) {
    return side.isLeft() ? right : left;
  }

  private static String union(List<String> parts) {
    return String.join(" UNION ALL ", parts);
  }
}
