package dev.tarn.engine.lake.change;

import static dev.tarn.engine.lake.change.Target.FILE;
import static dev.tarn.engine.lake.change.Target.POSITION;
import static dev.tarn.engine.lake.change.Target.ROW_ID;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.history.Keys;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.ChangeSettings;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.lake.write.DataWriter;
import dev.tarn.engine.lake.write.DeleteWriter;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.lake.write.Positions;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowChange.Command;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableWrite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PartitionSet;

/** A {@link TableWrite} whose rows replace some of the table's: by key, or by partition. */
public final class Replacement implements Edit {
  private final PendingTable table;
  private final Session session;
  private final String branch;
  private final TableWrite request;
  private final List<Column> input;
  private final Map<String, String> summary;
  private final WritePlan plan;
  private final TableState state;

  private final Scratch scratch;

  /** Empty if the write neither reads nor adds anything. */
  private Optional<PendingDelta> pending = Optional.empty();

  private long rows;
  private long snapshot;

  private Replacement(
      PendingTable table,
      String branch,
      TableWrite request,
      List<Column> input,
      Map<String, String> summary) {
    this.table = table;
    this.branch = branch;
    this.session = table.session();
    this.scratch = Scratch.of(table);
    this.request = request;
    this.input = input;
    this.summary = Map.copyOf(summary);
    this.plan = plan(table.draft());
    this.state = Target.head(table.draft(), prepared(plan), branch);
  }

  /** Writes the files for a query's rows, and stages them. */
  public static Replacement stage(
      PendingTable table,
      String branch,
      TableWrite request,
      List<Column> input,
      String query,
      Map<String, String> summary) {
    Replacement write = new Replacement(table, branch, request, input, summary);
    try {
      if (request.mode() == TableWrite.Mode.UPSERT) {
        write.upsert(query);
      } else {
        write.replacePartitions(query);
      }
    } catch (QueryException e) {
      throw table.scanner().findDamage(e, List.of(write.state), table.session()).orElse(e);
    }
    table.defer(write);
    return write;
  }

  /** What the write did. Its snapshot is known once it is committed. */
  public TableChange change() {
    int files = pending.map(delta -> delta.latest().addedFiles()).orElse(0);
    return new TableChange(table.name(), request.mode(), snapshot, rows, files);
  }

  @Override
  public void applyTo(Draft draft) {
    WritePlan next = plan(draft);
    TableMetadata metadata = prepared(next);
    if (!next.writesSameFilesAs(plan) || !metadata.specs().equals(state.metadata().specs())) {
      throw draft.conflict("changed its columns or partitioning", "Run again.");
    }

    Delta delta = pending.map(found -> found.in(draft, metadata)).orElseGet(Delta::new);
    Map<String, String> all = new HashMap<>(summary);
    if (request.mode() == TableWrite.Mode.UPSERT) {
      all.putAll(Keys.recorded(metadata.schema(), request.key()));
    }
    if (request.mode() == TableWrite.Mode.REPLACE_PARTITIONS
        && pending.isPresent()
        && delta.touched().stream().noneMatch(file -> isOlder(file.data()))) {
      // With this mark, a cherry-pick repeats the snapshot by swapping whole files.
      all.put(SnapshotSummary.REPLACE_PARTITIONS_PROP, "true");
    }
    snapshot = delta.commit(draft, branch, metadata, all);
  }

  private WritePlan plan(Draft draft) {
    return draft.plan(branch, request, input);
  }

  /** An equality delete reaches every partition only if its own spec has no fields. */
  private TableMetadata prepared(WritePlan planned) {
    return deletesByEquality()
        ? TableMetadata.buildFrom(planned.metadata())
            .addPartitionSpec(PartitionSpec.unpartitioned())
            .build()
        : planned.metadata();
  }

  private boolean deletesByEquality() {
    return request.mode() == TableWrite.Mode.UPSERT
        && ChangeSettings.upsertsByEquality(plan.metadata().properties());
  }

  private void upsert(String query) {
    List<Column> columns = TypeMapping.columns(state.schema().asStruct());
    List<Column> key =
        request.key().stream().map(name -> Column.find(columns, name).orElseThrow()).toList();
    String names = Sql.names(Column.names(key));
    String kept = scratch.keep(columns, plan.rows(query));
    String all = "FROM " + kept;
    RowText.first(
            session,
            Column.names(key),
            "SELECT %s %s GROUP BY ALL HAVING count(*) > 1 ORDER BY ALL".formatted(names, all))
        .ifPresent(
            repeated -> {
              throw TarnException.failed(
                  "The input has more than one row with %s, and %s keeps one for each key. Choose it with a deduplicate node, or add a column to the key."
                      .formatted(repeated, table.name()));
            });
    rows = session.number("SELECT count(*) " + all);
    String touched =
        request
            .removals()
            .map(
                gone ->
                    scratch.keep(
                        key,
                        "SELECT %1$s %2$s UNION ALL SELECT %1$s FROM (%3$s)"
                            .formatted(names, all, plan.rows(gone))))
            .orElse(kept);
    Counterparts counterparts = new Counterparts(request, plan, session);
    UnaryOperator<String> concerned =
        existing -> counterparts.replaced(existing, "FROM " + touched);
    if (deletesByEquality()) {
      Delta delta = withEqualityDeletes(key, all, touched);
      // An empty table gets no deletes, which is right as long as nobody else gets in first.
      Target unseen =
          read(
              state.snapshot().isEmpty() ? RowFilter.ANY : new RowFilter.Either(List.of()),
              _ -> true);
      PendingDelta.Rule rule = new PendingDelta.Rule(concerned, true, (_, _) -> delta);
      pending =
          Optional.of(
              new PendingDelta(table, scratch, rule, unseen, () -> Positions.sql(Map.of())));
      return;
    }
    Target target =
        read(
            new RowFilter.All(
                key.stream()
                    .map(
                        column ->
                            KeyRanges.of(
                                session, column, touched, Sql.name(column.name()), column.type()))
                    .toList()),
            _ -> true);
    String replaced =
        "FROM "
            + scratch.keep(
                "SELECT %s, %s, %s, %s FROM (%s)"
                    .formatted(FILE, POSITION, ROW_ID, names, concerned.apply(target.rows())));
    Optional<String> added =
        Optional.of(target.keepsLineage() ? counterparts.withRowIds(all, replaced) : all);
    PendingDelta.Rule rule =
        new PendingDelta.Rule(
            concerned,
            true,
            (in, removed) -> writer(in, Command.MERGE).write(removed.get(), added));
    pending = Optional.of(new PendingDelta(table, scratch, rule, target, () -> places(replaced)));
  }

  private static String places(String rows) {
    return "SELECT %s, %s FROM (%s)".formatted(FILE, POSITION, rows);
  }

  private Delta withEqualityDeletes(List<Column> key, String all, String touched) {
    Delta delta = new Delta();
    TableMetadata metadata = state.metadata();
    delta.add(
        DataWriter.ofStoredRows(session, metadata, false, state.io(), table.dataFiles())
            .write(all));
    if (state.snapshot().isPresent() && session.number("SELECT count(*) FROM " + touched) > 0) {
      List<NestedField> fields =
          state.schema().columns().stream()
              .filter(field -> Column.find(key, field.name()).isPresent())
              .toList();
      PartitionSpec global =
          metadata.specs().stream()
              .filter(spec -> spec.fields().isEmpty())
              .findFirst()
              .orElseThrow();
      String keys =
          "SELECT %s FROM %s"
              .formatted(Sql.names(fields.stream().map(NestedField::name).toList()), touched);
      delta.addDeletes(
          List.of(
              new DeleteWriter(session, metadata, state.io(), table.dataFiles())
                  .keys(fields, global, keys)));
    }
    return delta;
  }

  private void replacePartitions(String query) {
    TableMetadata metadata = state.metadata();
    List<DataFile> written =
        new DataWriter(session, plan, state.io(), table.dataFiles()).write(query);
    rows = written.stream().mapToLong(DataFile::recordCount).sum();
    if (written.isEmpty()) {
      return;
    }
    PartitionSet partitions = PartitionSet.create(metadata.specsById());
    written.forEach(file -> partitions.add(file.specId(), file.partition()));
    Predicate<DataFile> isReplaced = file -> partitions.contains(file.specId(), file.partition());
    TableState fresh =
        new TableState(
            table.name(), metadata, state.io(), state.schema(), Optional.empty(), written);
    Counterparts counterparts = new Counterparts(request, plan, session);
    UnaryOperator<String> concerned =
        existing -> counterparts.replaced(existing, table.scanner().sql(fresh, RowFilter.ANY));
    PendingDelta.Rule rule =
        new PendingDelta.Rule(
            concerned,
            true,
            (target, _) -> {
              Delta delta = withoutOlderRows(target, concerned);
              for (PlannedFile file : target.files()) {
                if (isReplaced.test(file.data())) {
                  delta.touch(file);
                  delta.drop(file);
                }
              }
              delta.add(written);
              return delta;
            });
    Target target = read(RowFilter.ANY, isReplaced.or(this::isOlder));
    pending =
        Optional.of(
            new PendingDelta(
                table, scratch, rule, target, () -> places(concerned.apply(target.rows()))));
  }

  /** A file from another partitioning can hold rows both of these partitions and of others. */
  private Delta withoutOlderRows(Target target, UnaryOperator<String> concerned) {
    Target older =
        new Target(table.scanner(), target.state(), branch, RowFilter.ANY, this::isOlder);
    return older.files().isEmpty()
        ? new Delta()
        : writer(older, Command.DELETE)
            .write("FROM " + scratch.keep(places(concerned.apply(older.rows()))), Optional.empty());
  }

  private boolean isOlder(DataFile file) {
    return file.specId() != state.metadata().defaultSpecId();
  }

  private Target read(RowFilter filter, Predicate<DataFile> matters) {
    return new Target(table.scanner(), state, branch, filter, matters);
  }

  private DeltaWriter writer(Target target, Command command) {
    return new DeltaWriter(
        table, target, ChangeSettings.of(state.metadata().properties(), command));
  }
}
