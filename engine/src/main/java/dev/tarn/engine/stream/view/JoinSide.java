package dev.tarn.engine.stream.view;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.stream.state.Contents;
import dev.tarn.engine.stream.state.Keys;
import java.util.List;
import java.util.stream.Stream;

/**
 * One input of a join, as it is stored.
 *
 * @param needed the columns that the condition and the output name
 * @param key the values that must equal the other side's, in the same order
 */
public record JoinSide(Input input, boolean isLeft, List<Column> needed, List<Key> key) {
  /**
   * One value of a key.
   *
   * @param computed its SQL, or nothing if it is one of the input's columns
   */
  public record Key(Column column, String computed, boolean pairsNulls) {}

  /** A bounded input may have other rows in each run. */
  boolean withdraws() {
    return input.edge().withdraws() || !input.edge().isStream();
  }

  /** Those that are needed, and then the values of its key that are computed. */
  public List<Column> columns() {
    return Stream.concat(needed.stream(), computed().map(Key::column)).toList();
  }

  Contents open(Workbench bench) {
    return new Contents(
        bench.part(isLeft ? "left" : "right"), columns(), withdraws(), keys().names(), false);
  }

  boolean changesIn(Flow flow, Step step) {
    return input.edge().isStream() ? !flow.isEmpty() : step.isFirstOfRun();
  }

  Contents.Change apply(Contents contents, Flow flow) {

    Flow keyed = Flow.computed(() -> keyed(flow.rows()), flow.guess(), flow.watermarks());
    return input.edge().isStream() ? contents.apply(keyed) : contents.replace(keyed.rows(), 0);
  }

  /** A query's rows, with the values of their key that are computed. */
  public String keyed(String rows) {
    return computed()
        .map(each -> ", " + each.computed + " AS " + Sql.name(each.column.name()))
        .collect(joining("", "SELECT *", " FROM " + named(rows)));
  }

  /** A query for the keys of some of its stored rows, less those that can match nothing. */
  public String keysOf(String rows) {
    return keys().in(rows)
        + " WHERE true"
        + key.stream()
            .filter(each -> !each.pairsNulls)
            .map(each -> " AND " + Sql.name(each.column.name()) + " IS NOT NULL")
            .collect(joining());
  }

  /** A query's rows under the name by which the join's SQL knows them. */
  public String named(String rows) {
    return "(" + rows + ") AS " + input.sql();
  }

  public Keys keys() {
    return new Keys(key.stream().map(each -> each.column.name()).toList());
  }

  private Stream<Key> computed() {
    return key.stream().filter(each -> !each.computed.isEmpty());
  }
}
