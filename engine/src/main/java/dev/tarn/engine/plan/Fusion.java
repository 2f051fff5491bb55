package dev.tarn.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.sql.TableReference;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Fuses nodes into one query, with a common table expression for each output on the way. */
public final class Fusion {

  /** How the outputs at the far end of a query are read, and what is done to each on the way. */
  public interface Ends {
    /**
     * A query for an output that is not to be computed from its inputs. Readers and table writers
     * must have one.
     */
    Optional<String> leaf(PortRef output);

    /** A query with the same rows as {@code query}, which must appear in it unchanged. */
    default String around(PortRef output, String query) {
      return query;
    }

    /**
     * A leaf's query for when its rows go on to a join, which DuckDB plans by its inputs' sizes.
     */
    default String sized(PortRef output, String query) {
      return query;
    }

    /** A query for a lake table that a node's SQL reads. */
    default String table(TableReference table) {
      return table.sql();
    }
  }

  /**
   * A fused query.
   *
   * @param parts where in {@code sql} each output is computed, each after its inputs
   */
  public record Fused(String sql, Map<PortRef, Span> parts) {
    /** The node in whose part of this query DuckDB found the fault. */
    public Optional<String> blamed(QueryException failure) {
      int start = failure.sql().indexOf(sql);
      return failure
          .span()
          .filter(_ -> start >= 0)
          .flatMap(
              span ->
                  parts.entrySet().stream()
                      .filter(
                          part ->
                              part.getValue().start() <= span.start() - start
                                  && span.start() - start < part.getValue().end())
                      .map(part -> part.getKey().node())
                      .findFirst());
    }
  }

  private Fusion() {}

  public static Fused fuse(Plan plan, PortRef root, Ends ends) {
    Map<PortRef, Integer> reads = new HashMap<>(Map.of(root, 1));
    Map<PortRef, String> queries = new LinkedHashMap<>();
    Set<PortRef> joined = new HashSet<>();

    for (PlannedNode node : plan.nodes().reversed()) {
      for (String port : node.outputs().keySet()) {
        PortRef output = new PortRef(node.name(), port);
        if (reads.containsKey(output)) {
          Optional<String> leaf =
              ends.leaf(output)
                  .map(query -> joined.contains(output) ? ends.sized(output, query) : query);
          if (leaf.isEmpty() && (joined.contains(output) || node.joins())) {
            joined.addAll(node.from());
          }
          queries.put(output, ends.around(output, leaf.orElseGet(() -> query(node, port, ends))));
          for (int i = 0; leaf.isEmpty() && i < node.from().size(); i++) {
            reads.merge(node.from().get(i), node.readsOf(i), Integer::sum);
          }
        }
      }
    }
    StringBuilder sql = new StringBuilder();
    Map<PortRef, Span> parts = new LinkedHashMap<>();
    for (Map.Entry<PortRef, String> query : List.copyOf(queries.entrySet()).reversed()) {
      sql.append(parts.isEmpty() ? "WITH " : ",\n").append(relation(query.getKey()));
      sql.append(
          reads.getOrDefault(query.getKey(), 1) > 1 ? " AS MATERIALIZED (\n  " : " AS (\n  ");
      parts.put(query.getKey(), new Span(sql.length(), sql.length() + query.getValue().length()));
      sql.append(query.getValue()).append("\n)");
    }
    return new Fused(sql.append("\nSELECT * FROM ").append(relation(root)).toString(), parts);
  }

  /** The fused query with tables by their names, in place of their lists of files. */
  static String explain(Plan plan, PortRef root) {
    Ends readable =
        new Ends() {
          @Override
          public Optional<String> leaf(PortRef output) {
            return switch (plan.node(output.node()).operation()) {
              case Operation.Read read -> Optional.of(read.source().explain(output.port()));
              case Operation.Follow follow ->
                  Optional.of("-- " + follow.feed().explain().replaceAll("\\R", " "));
              case Operation.Operate _ ->
                  Optional.of("-- computed step by step from " + plan.node(output.node()).from());
              case Operation.ReadTable read ->
                  Optional.of(select(read.table()) + clause(read.version()));
              case Operation.WriteTable write ->
                  Optional.of(select(write.write().table()) + " -- as staged by this run");
              case Operation.Maintain maintain ->
                  Optional.of(
                      select(maintain.request().table()) + " -- maintained after the commit");
              case Operation.Transform _,
                  Operation.Audit _,
                  Operation.Publish _,
                  Operation.Write _ ->
                  Optional.empty();
            };
          }

          @Override
          public String table(TableReference table) {
            return select(table.table());
          }
        };
    return fuse(plan, root, readable).sql();
  }

  private static String select(TableName table) {
    return "SELECT * FROM " + SqlText.spell(table.namespace()) + "." + SqlText.spell(table.name());
  }

  private static String clause(TableVersion version) {
    return switch (version) {
      case TableVersion.Current _ -> "";
      case TableVersion.Named named -> " VERSION AS OF " + Sql.text(named.idOrRef());
      case TableVersion.At at -> " TIMESTAMP AS OF " + Sql.text(at.time().toString());
    };
  }

  private static String query(PlannedNode node, String port, Ends ends) {
    if (!(node.operation() instanceof Operation.Transform transform)) {
      return "SELECT * FROM " + relation(node.from().getFirst());
    }
    String query =
        TableReference.define(
            node.tables(), ends::table, requireNonNull(transform.queries().get(port)));
    String aliases =
        IntStream.range(0, node.from().size())
            .filter(i -> !node.from().get(i).isMain())
            .mapToObj(
                i ->
                    node.inputs().get(i).sql()
                        + " AS (SELECT * FROM "
                        + relation(node.from().get(i))
                        + ")")
            .collect(joining(", "));
    return aliases.isEmpty() ? query : "WITH " + aliases + "\n  SELECT * FROM (" + query + ")";
  }

  /** The quoted name by which a fused query knows an output. */
  public static String relation(PortRef output) {
    return Sql.name(output.toString());
  }
}
