package dev.tarn.engine.run;

import static dev.tarn.engine.table.AppendMarks.KEYS;
import static dev.tarn.engine.table.AppendMarks.PARTS;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Digests;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Source;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.TableReference;
import dev.tarn.engine.table.AppendMarks;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a batch from being appended twice. Each append records in its snapshot a digest of the
 * logic and inputs behind it, and a digest of each file that a glob matched.
 */
final class AppendGuard {

  private static final String WRITER = TableWrite.APPEND_PREFIX + "node";

  private final Plan plan;
  private final String pipeline;
  private final Session session;
  private final Map<String, Source.Content> contents = new HashMap<>();
  private final Map<String, String> tableDigests = new HashMap<>();

  /**
   * What an append consists of.
   *
   * @param keys digests of its logic and fixed inputs, any one of which identifies it
   * @param parts the names of the files that its globs matched, by digest
   */
  record Batch(String writer, Set<String> keys, Map<String, String> parts) {
    Map<String, String> summary() {
      Map<String, String> summary = new HashMap<>(Map.of(KEYS, String.join(" ", keys)));
      if (!parts.isEmpty()) {
        summary.put(PARTS, String.join(" ", parts.keySet()));
        summary.put(WRITER, writer);
      }
      return summary;
    }
  }

  AppendGuard(Plan plan, String pipeline, Session session) {
    this.plan = plan;
    this.pipeline = pipeline;
    this.session = session;
  }

  /**
   * Tables read count by snapshot and, in a second key, by their rows, so that rebuilding one from
   * the same data is no new input. The first key outlasts a change of DuckDB's hash function.
   */
  Batch batch(PlannedNode writer) {
    Map<String, String> parts = new TreeMap<>();
    Set<String> keys = new TreeSet<>();
    keys.add(
        key(
            writer,
            parts,
            table ->
                table.scan().snapshot().isPresent()
                    ? table.table() + "@" + table.scan().snapshot().getAsLong()
                    : rowsDigest(table)));
    keys.add(key(writer, parts, this::rowsDigest));
    return new Batch(writer.name(), keys, parts);
  }

  /**
   * Whether the table still holds any rows of this batch.
   *
   * @throws TarnException if it holds some of a glob's files but not others
   */
  boolean isHeld(Batch batch, TableName table) {
    boolean same = false;
    Set<String> sameParts = new HashSet<>();
    Set<String> earlierParts = new HashSet<>();
    Predicate<Map<String, String>> isSame =
        summary -> !Collections.disjoint(batch.keys(), AppendMarks.digests(summary, KEYS));
    Predicate<Map<String, String>> isEarlier =
        summary ->
            pipeline.equals(summary.get(SnapshotInfo.PIPELINE))
                && batch.writer().equals(summary.get(WRITER));
    for (Map<String, String> summary :
        plan.lake().heldAppends(table, isSame.or(isEarlier), session)) {
      Set<String> parts = AppendMarks.digests(summary, PARTS);
      earlierParts.addAll(parts);
      if (isSame.test(summary)) {
        same = true;
        sameParts.addAll(parts);
      }
    }
    if (same && sameParts.containsAll(batch.parts().keySet())) {
      return true;
    }
    Map<Boolean, List<String>> files =
        batch.parts().entrySet().stream()
            .collect(
                Collectors.partitioningBy(
                    part -> earlierParts.contains(part.getKey()),
                    Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    List<String> old = files.getOrDefault(true, List.of());
    List<String> fresh = files.getOrDefault(false, List.of());
    if (!old.isEmpty() && !fresh.isEmpty()) {
      throw TarnException.failed(
          table
              + " already holds "
              + some(old)
              + ", but not "
              + some(fresh)
              + ", so appending them all would double rows. Narrow the path to the new files, use"
              + " mode: overwrite, or pass --again to append them all. Taking only a folder's new"
              + " files is the job of watch-files, which this version does not have.");
    }
    return false;
  }

  private static String some(List<String> files) {
    return Collections.min(files)
        + (files.size() == 1 ? "" : " and " + (files.size() - 1) + " more");
  }

  private String key(
      PlannedNode writer, Map<String, String> parts, Function<TableReference, String> tables) {
    Set<String> behind = new HashSet<>(Set.of(writer.from().getFirst().node()));
    for (PlannedNode node : plan.nodes().reversed()) {
      if (behind.contains(node.name())) {
        node.from().forEach(input -> behind.add(input.node()));
      }
    }
    Map<String, String> digests = new HashMap<>();
    Function<PortRef, String> ofOutput = output -> digests.get(output.node()) + "." + output.port();
    for (PlannedNode node : plan.nodes()) {
      if (behind.contains(node.name())) {
        List<String> facts = new ArrayList<>(List.of(node.logic()));
        node.from().forEach(input -> facts.add(ofOutput.apply(input)));
        Stream.concat(node.scan().stream(), node.tables().stream())
            .forEach(
                table -> facts.add(NodeFailure.within(node.name(), () -> tables.apply(table))));
        if (node.operation() instanceof Operation.Read(Source source)) {
          Source.Content content = content(node.name(), source);
          if (content.growing()) {
            parts.putAll(parts(content));
          } else {
            facts.addAll(new TreeMap<>(content.digests()).values());
          }
        }
        digests.put(node.name(), digest(facts));
      }
    }
    return digest(List.of(ofOutput.apply(writer.from().getFirst())));
  }

  /**
   * Two files with the same bytes are two parts, so that a second one is not taken for the first.
   */
  private static Map<String, String> parts(Source.Content content) {
    Map<String, String> parts = new HashMap<>();
    Map<String, Integer> copies = new HashMap<>();
    new TreeMap<>(content.digests())
        .forEach(
            (name, digest) -> {
              int copy = copies.merge(digest, 1, Integer::sum);
              parts.put(copy == 1 ? digest : digest + "-" + copy, name);
            });
    return parts;
  }

  private Source.Content content(String node, Source source) {
    return contents.computeIfAbsent(
        node, _ -> NodeFailure.within(node, () -> source.content(session.cancellation())));
  }

  private String rowsDigest(TableReference table) {
    return tableDigests.computeIfAbsent(
        table.sql(),
        rows ->
            session
                    .list(
                        "SELECT concat(count(*), ':', sum(hash(*COLUMNS(*)))) FROM (" + rows + ")",
                        row -> row.getString(1))
                    .getFirst()
                + Sql.noRows(table.scan().columns()));
  }

  static String digest(List<String> facts) {
    return Digests.of(facts.stream().map(Sql::text).collect(joining()));
  }
}
