package dev.tarn.engine.stream.state;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Keeper;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A node's workbench, or that of one of its parts. */
public final class Bench implements Workbench {
  private final Workshop workshop;
  private final Node node;
  private final String name;

  /**
   * What all parts of a node share.
   *
   * @param saved by the name of the part or table that saved it
   */
  private record Node(
      Path folder,
      Map<String, Saved> saved,
      UnaryOperator<String> scope,
      Predicate<String> wanted,
      Consumer<String> notes,
      Map<String, Keeper> keepers,
      Map<String, KeyedRows> tables) {}

  /** The bench of a whole node, which starts from what it {@code saved}. */
  public Bench(
      Workshop workshop,
      Path folder,
      Map<String, Saved> saved,
      UnaryOperator<String> scope,
      Predicate<String> wanted,
      Consumer<String> notes) {
    this(
        workshop,
        new Node(folder, saved, scope, wanted, notes, new LinkedHashMap<>(), new LinkedHashMap<>()),
        "");
  }

  private Bench(Workshop workshop, Node node, String name) {
    this.workshop = workshop;
    this.node = node;
    this.name = name;
  }

  @Override
  public Session session() {
    return workshop.session();
  }

  @Override
  public Saved saved() {
    return node.saved().getOrDefault(name, Saved.NOTHING);
  }

  @Override
  public StateTable table(String table, StateTable.Shape shape) {
    Workbench own = part(table);
    KeyedRows rows = new KeyedRows(own, shape, KeyedRows.Limits.USUAL);
    node.tables().put(name + "/" + table, rows);
    return rows;
  }

  @Override
  public Path folder() {
    try {
      return Files.createDirectories(node.folder());
    } catch (IOException e) {
      throw TarnException.cannot("make " + node.folder(), e);
    }
  }

  @Override
  public Workbench part(String part) {
    return new Bench(workshop, node, name + "/" + part);
  }

  @Override
  public void keep(Keeper keeper) {
    node.keepers().put(name, keeper);
  }

  @Override
  public String freeName() {
    return workshop.freeName();
  }

  @Override
  public Held hold(String query) {
    return workshop.hold(query);
  }

  @Override
  public void atEndOfStep(Runnable closing) {
    workshop.atEndOfStep(closing);
  }

  @Override
  public String scoped(String query) {
    return node.scope().apply(query);
  }

  @Override
  public boolean isWanted(String port) {
    return !name.isEmpty() || node.wanted().test(port);
  }

  @Override
  public void note(String note) {
    node.notes().accept(note);
  }

  /** Saves the whole node. Its tables come last, since its keepers may still change them. */
  public Map<String, Saved> save() {
    Map<String, Saved> saved = new TreeMap<>();
    node.keepers().forEach((part, keeper) -> saved.put(part, keeper.save()));
    node.tables().forEach((part, table) -> saved.put(part, table.save()));
    saved.values().removeIf(Saved.NOTHING::equals);
    return saved;
  }

  /** Says that what was last saved has been committed. */
  public void committed() {
    all().forEach(Keeper::committed);
  }

  /** The sums of its parts' figures. */
  public Map<Gauge, Long> gauges() {
    Map<Gauge, Long> sums = new java.util.EnumMap<>(Gauge.class);
    all()
        .forEach(
            keeper ->
                keeper.gauges().forEach((gauge, value) -> sums.merge(gauge, value, Long::sum)));
    return sums;
  }

  /**
   * Throws, naming the file, if a failure may come from damage to one of its tables, which DuckDB
   * notices but does not place.
   */
  public void explain(Throwable failure) {
    if (failure instanceof QueryException query
        && query.type().matches("Data Corruption|IO|Serialization")) {
      node.tables().values().forEach(KeyedRows::verify);
    } else if (failure.getCause() != null) {
      explain(failure.getCause());
    }
  }

  public void close() {
    all().forEach(Keeper::close);
  }

  private Stream<Keeper> all() {
    return Stream.concat(node.keepers().values().stream(), node.tables().values().stream());
  }
}
