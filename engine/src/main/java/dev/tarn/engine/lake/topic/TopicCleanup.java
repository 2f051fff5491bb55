package dev.tarn.engine.lake.topic;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.write.Chore;
import dev.tarn.engine.lake.write.DataWriter;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.Topic;
import dev.tarn.engine.table.TopicMarks;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.TableMetadata;

/**
 * Removes the rows of a topic that retention no longer keeps, and perhaps those that a later row of
 * their key replaces. The others keep their offsets. It never conflicts: after another writer's
 * commit its files are used again if those that they replace are still there, and else made anew.
 */
public final class TopicCleanup implements Chore {
  private final PendingTable table;
  private final String branch;
  private final Maintenance.CleanTopic request;

  /** The properties that a producer is about to set, if it is one that cleans. */
  private final Optional<Map<String, String>> producer;

  private Optional<Work> work = Optional.empty();
  private List<DataFile> outputs = List.of();

  /**
   * What goes.
   *
   * @param survivors a query for the rows of the inputs that stay
   * @param outdated the rows that retention removes
   * @param replaced those that compaction removes
   */
  private record Work(
      List<DataFile> inputs,
      String survivors,
      long first,
      List<Long> starts,
      long purged,
      long outdated,
      long replaced) {}

  public TopicCleanup(Maintenance.CleanTopic request, String branch, PendingTable table) {
    this(request, branch, table, Optional.empty());
  }

  private TopicCleanup(
      Maintenance.CleanTopic request,
      String branch,
      PendingTable table,
      Optional<Map<String, String>> producer) {
    this.request = request;
    this.branch = branch;
    this.table = table;
    this.producer = producer;
  }

  /** The retention that a producer sees to, which mostly drops whole files. */
  static Edit inPassing(PendingTable table, String branch, Map<String, String> properties) {
    TopicCleanup cleanup =
        new TopicCleanup(
            Maintenance.CleanTopic.trim(table.name()), branch, table, Optional.of(properties));
    return draft -> {
      if (TopicMarks.of(Draft.line(draft.table(), branch)).isPresent()) {
        cleanup.applyTo(draft, Map.of());
      }
    };
  }

  @Override
  public MaintenanceReport plan() {
    return report(find(table.draft()), false);
  }

  @Override
  public MaintenanceReport stage(Map<String, String> summary, DoubleConsumer progress) {
    table.stage(draft -> applyTo(draft, summary));
    progress.accept(1);
    return report(work, true);
  }

  private void applyTo(Draft draft, Map<String, String> summary) {
    TableMetadata definition = draft.metadata(branch);
    TopicMarks before = marks(draft);
    if (work.filter(done -> stillHolds(done, draft, before)).isEmpty()) {
      outputs.forEach(file -> table.dataFiles().discard(draft.io().real(file.location())));
      work = find(draft);
      outputs =
          work.filter(found -> found.outdated() + found.replaced() < rows(found.inputs()))
              .map(
                  found ->
                      DataWriter.ofStoredRows(
                              table.session(), definition, false, draft.io(), table.dataFiles())
                          .write(found.survivors()))
              .orElse(List.of());
    }
    work.ifPresent(
        done -> {
          TopicMarks after =
              new TopicMarks(
                  before.key(),
                  done.starts(),
                  before.ends(),
                  done.first(),
                  before.next(),
                  Math.max(before.purged(), done.purged()),
                  before.time());
          draft.commit(
              branch,
              iceberg -> {
                OverwriteFiles overwrite = iceberg.newOverwrite();
                done.inputs().forEach(overwrite::deleteFile);
                outputs.forEach(overwrite::addFile);
                summary.forEach(overwrite::set);
                after.summary(before).forEach(overwrite::set);
                return overwrite;
              });
        });
  }

  /** A producer's work is small, and may rest on its own earlier files, so it is done again. */
  private boolean stillHolds(Work done, Draft draft, TopicMarks marks) {
    Set<String> live =
        table.scanner().outline(state(draft)).stream()
            .map(file -> file.data().location())
            .collect(toSet());
    return producer.isEmpty()
        && marks.first() <= done.first()
        && done.inputs().stream().map(DataFile::location).allMatch(live::contains);
  }

  private Optional<Work> find(Draft draft) {
    TopicMarks marks = marks(draft);
    Map<String, String> properties = new HashMap<>(draft.metadata(branch).properties());
    producer.ifPresent(properties::putAll);
    Topic.Retention retention = Topic.Retention.of(properties);
    if (request.byKey() && marks.key().isEmpty()) {
      throw TarnException.invalid(
          "%s has no key, so no row replaces another. Trim it instead, which applies its retention."
              .formatted(table.name()));
    }
    if (retention.keepsAll() && !request.byKey()) {
      return Optional.empty();
    }
    long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    Segments segments = new Segments(state(draft), marks, table);
    long first = segments.cut(retention, now, producer.isEmpty());
    List<PlannedFile> inputs = segments.before(request.byKey() ? marks.next() : first);
    if (inputs.isEmpty()) {
      return Optional.empty();
    }
    String rows = segments.rows(inputs);
    String latest =
        request.byKey()
            ? "_sequence IN (SELECT max(_sequence) FROM (%s) GROUP BY %s)"
                .formatted(rows, Sql.names(marks.key()))
            : "true";
    String isPurged =
        request.byKey()
            ? "(_tombstone AND epoch_us(_time) <= %d)"
                .formatted(now - TimeUnit.MICROSECONDS.convert(request.keepTombstones()))
            : "false";
    String stays = "_sequence >= %d AND %s AND NOT %s".formatted(first, latest, isPurged);
    List<Long> starts = new ArrayList<>(marks.starts());
    long[] outdated = {0};
    long[] staying = {0};
    long[] purged = {0};
    table
        .session()
        .forEach(
            """
            SELECT _partition, max(_offset + 1) FILTER (_sequence < %1$d),
              count(*) FILTER (_sequence < %1$d), count(*) FILTER (%2$s),
              max(_sequence + 1) FILTER (%3$s AND %4$s)
            FROM (%5$s) GROUP BY _partition\
            """
                .formatted(first, stays, isPurged, latest, rows),
            row -> {
              int partition = row.getInt(1);
              starts.set(partition, Math.max(starts.get(partition), row.getLong(2)));
              outdated[0] += row.getLong(3);
              staying[0] += row.getLong(4);
              purged[0] = Math.max(purged[0], row.getLong(5));
            });
    List<DataFile> files = inputs.stream().map(PlannedFile::data).toList();
    return Optional.of(
            new Work(
                files,
                "SELECT * FROM (%s) WHERE %s ORDER BY _sequence".formatted(rows, stays),
                first,
                starts,
                purged[0],
                outdated[0],
                rows(files) - outdated[0] - staying[0]))
        .filter(found -> found.outdated() + found.replaced() > 0);
  }

  private MaintenanceReport report(Optional<Work> found, boolean isDone) {
    if (found.isEmpty()) {
      return MaintenanceReport.nothing(table.name() + " has no rows to remove.");
    }
    Work all = found.get();
    List<String> reasons = new ArrayList<>();
    if (all.outdated() > 0) {
      reasons.add(Counts.of(all.outdated(), "row") + " past its retention");
    }
    if (all.replaced() > 0) {
      reasons.add(Counts.of(all.replaced(), "replaced or deleted row"));
    }
    MaintenanceReport.Amount removed = amount(all.inputs());
    double share = 1 - (double) (all.outdated() + all.replaced()) / rows(all.inputs());
    return MaintenanceReport.rewrite(
        "%s %s %s."
            .formatted(table.name(), isDone ? "lost" : "would lose", String.join(" and ", reasons)),
        Map.of(MaintenanceReport.Kind.DATA, removed),
        Map.of(
            MaintenanceReport.Kind.DATA,
            isDone
                ? amount(outputs)
                : new MaintenanceReport.Amount(
                    share > 0 ? 1 : 0, (long) (share * removed.bytes()))));
  }

  private TopicMarks marks(Draft draft) {
    return TopicMarks.of(Draft.line(draft.table(), branch))
        .orElseThrow(() -> Topic.isNone(table.name()));
  }

  private TableState state(Draft draft) {
    return TableState.of(draft.table().orElseThrow(), new TableVersion.Named(branch));
  }

  private static long rows(List<DataFile> files) {
    return files.stream().mapToLong(DataFile::recordCount).sum();
  }

  private static MaintenanceReport.Amount amount(List<DataFile> files) {
    return new MaintenanceReport.Amount(
        files.size(), files.stream().mapToLong(DataFile::fileSizeInBytes).sum());
  }
}
