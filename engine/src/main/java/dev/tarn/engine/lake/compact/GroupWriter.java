package dev.tarn.engine.lake.compact;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.change.Scratch;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.splice.Splice;
import dev.tarn.engine.lake.write.DataWriter;
import dev.tarn.engine.lake.write.PartitionKeys;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.lake.write.Splicing;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Writes the live rows of one group as new files. */
final class GroupWriter {
  private final Session session;
  private final LiveInput input;
  private final Group group;
  private final Selection selection;
  private final PartitionSpec spec;
  private final RowOrder order;
  private final PartitionKeys keys;
  private final DataWriter writer;
  private final List<String> columns;
  private final String name;
  private final long runRows;
  private final List<DataFile> outputs = new ArrayList<>();

  /** What all the groups of a compaction share. */
  record Setup(PendingTable table, Options options, Selection selection, RowOrder order) {}

  /**
   * Reads the group's deletes.
   *
   * @param name starts the names of the new files, by which those of one commit are read
   */
  GroupWriter(Setup setup, TableState state, Group group, String name, Session session) {
    this.session = session;
    this.group = group;
    this.name = name;
    this.selection = setup.selection();
    this.spec = setup.options().spec;
    this.order = setup.order();
    this.keys = new PartitionKeys(spec);
    this.input = LiveInput.of(setup.table().scanner(), state, group.files(), session);
    this.runRows = order.sorts() || group.repartitions() ? 0 : input.liveRowsOfARowGroup();
    boolean hasLineage = state.metadata().formatVersion() >= 3;
    this.writer =
        DataWriter.ofStoredRows(
            session, state.metadata(), hasLineage, state.io(), setup.table().dataFiles());
    this.columns =
        (hasLineage ? MetadataColumns.schemaWithRowLineage(state.schema()) : state.schema())
            .columns().stream().map(NestedField::name).toList();
  }

  Rewritten write() {
    if (input.rows() == 0) {
      return new Rewritten(input, outputs, Optional.empty());
    }
    Optional<Arrangement> arranged = Optional.empty();
    if (order.sorts() || group.repartitions()) {
      arranged = Optional.of(arrange());
    } else if (group.outputs() == 1) {
      spliced().ifPresentOrElse(outputs::add, () -> add(input.sql(), partition()));
    } else {
      split();
    }
    long written = outputs.stream().mapToLong(DataFile::recordCount).sum();
    if (written != input.rows()) {
      throw TarnException.failed(
          "%s and the files after it have %s, where the metadata of %s says %s. Nothing was changed."
              .formatted(
                  group.files().getFirst().data().location(),
                  Counts.of(written, "row"),
                  input.state().name(),
                  Counts.grouped(input.rows())));
    }
    return new Rewritten(input, outputs, arranged);
  }

  /** Cuts the only file into parts with equally many live rows. Each reads its own row groups. */
  private void split() {
    BitSet dead = input.dead().getFirst();
    int end = 0;
    for (long rows : shares(input.rows(), group.outputs())) {
      int start = end;
      for (long i = 0; i < rows; i++) {
        end = dead.nextClearBit(end) + 1;
      }
      add(input.between(start, end), partition());
    }
  }

  /** Sorts and writes the rows. */
  private Arrangement arrange() {
    String live = input.sql();
    List<String> parts = group.repartitions() ? keys.names() : List.of();
    String rows =
        parts.isEmpty() ? live : "SELECT *, %s FROM (%s)".formatted(keys.selectList(session), live);
    List<String> items = new ArrayList<>(parts);
    items.addAll(order.keys(session, live, input.rows()));
    Arrangement arrangement = new Arrangement(rows, items);
    try (Scratch scratch = new Scratch(session)) {
      if (parts.isEmpty() && group.outputs() == 1) {
        add(arrangement.sorted(scratch), partition());
      } else {
        cut(arrangement.sorted(scratch), parts);
      }
    }
    return arrangement;
  }

  /** DuckDB gives up the order of rows if it cuts files itself, so they wait in a table. */
  private void cut(String sorted, List<String> parts) {
    // A column named rowid would hide DuckDB's.
    StringJoiner hidden = new StringJoiner(", ");
    StringJoiner shown = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      hidden.add("%s AS \"tarn:%s\"".formatted(Sql.name(columns.get(i)), i));
      shown.add("\"tarn:%s\" AS %s".formatted(i, Sql.name(columns.get(i))));
    }
    parts.forEach(hidden::add);
    try (Scratch scratch = new Scratch(session)) {
      String table = scratch.keep("SELECT " + hidden + " " + sorted);
      long start = 0;
      for (Run run : parts.isEmpty() ? List.of(new Run(partition(), input.rows())) : runs(table)) {
        long bytes = (long) ((double) run.rows() / input.rows() * group.bytes());
        for (long rows : shares(run.rows(), selection.outputs(bytes, run.rows()))) {
          add(
              "SELECT %s FROM %s WHERE rowid >= %s AND rowid < %s"
                  .formatted(shown, table, start, start + rows),
              run.partition());
          start += rows;
        }
      }
    }
  }

  /** Neighbouring rows of one partition. */
  private record Run(StructLike partition, long rows) {}

  private List<Run> runs(String table) {
    List<String> names = keys.names();
    return session.list(
        "SELECT count(*), %s FROM %s GROUP BY %s ORDER BY min(rowid)"
            .formatted(
                names.stream().map(key -> "CAST(" + key + " AS VARCHAR)").collect(joining(", ")),
                table,
                Sql.names(names)),
        row -> {
          Map<String, @Nullable String> values = new HashMap<>();
          for (int i = 0; i < names.size(); i++) {
            values.put(names.get(i), row.getString(i + 2));
          }
          return new Run(keys.partition(values), row.getLong(1));
        });
  }

  private static long[] shares(long rows, int parts) {
    return LongStream.range(0, Math.min(rows, parts))
        .map(part -> rows / parts + (part < rows % parts ? 1 : 0))
        .toArray();
  }

  private StructLike partition() {
    return group.files().getFirst().data().partition();
  }

  private void add(String rows, StructLike partition) {
    writer.one(stored(rows), runRows, placement(partition), nextName()).ifPresent(outputs::add);
  }

  /**
   * In format 3 a file's rows inherit lineage that the new file must spell out, so they are read.
   */
  private Optional<DataFile> spliced() {
    if (input.state().metadata().formatVersion() >= 3) {
      return Optional.empty();
    }
    Splicing.Files files =
        new Splicing.Files() {
          @Override
          public List<Splice.Part> parts() {
            return input.parts();
          }

          @Override
          public String rows(int from, int to) {
            return stored(input.some(from, to).sql());
          }
        };
    return writer.spliced(files, placement(partition()), nextName());
  }

  private String stored(String rows) {
    return "SELECT %s FROM (%s)".formatted(Sql.names(columns), rows);
  }

  private DataWriter.Placement placement(StructLike partition) {
    return new DataWriter.Placement(spec, partition, order.recorded());
  }

  private String nextName() {
    return String.format(Locale.ROOT, "%s-%06d", name, outputs.size());
  }
}
