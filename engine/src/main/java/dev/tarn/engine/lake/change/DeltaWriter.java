package dev.tarn.engine.lake.change;

import static dev.tarn.engine.lake.change.Target.FILE;
import static dev.tarn.engine.lake.change.Target.ROW_ID;
import static org.apache.iceberg.MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.ChangeSettings;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.write.DataWriter;
import dev.tarn.engine.lake.write.DeleteWriter;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.lake.write.Positions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.MetadataColumns;

/** Writes the files that remove some rows of a table and add others. */
final class DeltaWriter {
  private final PendingTable table;
  private final Target target;
  private final TableState state;
  private final ChangeSettings settings;
  private final Delta delta = new Delta();

  /**
   * A file that loses rows, by its number in the target: those rows, and all that is then deleted
   * from it.
   */
  private record Loss(int number, PlannedFile file, BitSet fresh, BitSet positions) {}

  DeltaWriter(PendingTable table, Target target, ChangeSettings settings) {
    this.table = table;
    this.target = target;
    this.state = target.state();
    this.settings = settings;
  }

  /**
   * Writes one change. Both queries may run more than once.
   *
   * @param removed gives {@link Target#FILE} and {@link Target#POSITION} of live rows, each once
   * @param added gives the table's columns, and the {@link Target#ROW_ID} of the row replaced
   */
  Delta write(String removed, Optional<String> added) {
    List<Loss> losses = losses(removed);
    Set<Integer> emptied = emptied(losses);
    List<Loss> thinned = new ArrayList<>();
    for (Loss loss : losses) {
      delta.touch(loss.file());
      boolean isEmptied = emptied.contains(loss.number());
      if (isEmptied || settings.copiesOnWrite()) {
        delta.drop(loss.file());
      }
      if (!isEmptied) {
        thinned.add(loss);
      }
    }
    List<String> rows = new ArrayList<>();
    if (!thinned.isEmpty()) {
      if (settings.copiesOnWrite()) {
        thinned.forEach(loss -> delta.copy(loss.file()));
        rows.add(
            stored(
                survivors(thinned),
                MetadataColumns.ROW_ID.name(),
                LAST_UPDATED_SEQUENCE_NUMBER.name()));
      } else {
        writeDeletes(thinned);
      }
    }
    // A NULL stands for the sequence number of the commit.
    added.ifPresent(query -> rows.add(stored(query, ROW_ID, "CAST(NULL AS BIGINT)")));
    if (!rows.isEmpty()) {
      delta.add(
          DataWriter.ofStoredRows(
                  table.session(),
                  state.metadata(),
                  target.keepsLineage(),
                  state.io(),
                  table.dataFiles())
              .write(String.join(" UNION ALL ", rows)));
    }
    return delta;
  }

  private List<Loss> losses(String removed) {
    Map<Integer, BitSet> positions = Positions.read(table.session(), removed);
    List<Loss> losses = new ArrayList<>();
    positions.forEach(
        (file, bits) ->
            losses.add(new Loss(file, target.files().get(file), bits, (BitSet) bits.clone())));
    List<BitSet> earlier = table.scanner().deletedPositions(state, files(losses));
    IntStream.range(0, losses.size()).forEach(i -> losses.get(i).positions().or(earlier.get(i)));
    return losses;
  }

  /** The numbers of the files that have no live row left. */
  private Set<Integer> emptied(List<Loss> losses) {
    Set<Integer> emptied = new HashSet<>();
    List<Loss> doubtful = new ArrayList<>();
    for (Loss loss : losses) {
      if (loss.positions().cardinality() == loss.file().data().recordCount()) {
        emptied.add(loss.number());
      } else if (!loss.file().equalityDeletes().isEmpty()) {
        doubtful.add(loss);
      }
    }
    if (!doubtful.isEmpty()) {
      doubtful.forEach(loss -> emptied.add(loss.number()));
      table
          .session()
          .forEach(
              "SELECT DISTINCT %s FROM (%s)".formatted(FILE, survivors(doubtful)),
              row -> emptied.remove(doubtful.get(row.getInt(1)).number()));
    }
    return emptied;
  }

  private String survivors(List<Loss> losses) {
    return table
        .scanner()
        .locatedSql(state, files(losses), losses.stream().map(Loss::positions).toList());
  }

  private void writeDeletes(List<Loss> losses) {
    DeleteWriter writer =
        new DeleteWriter(table.session(), state.metadata(), state.io(), table.dataFiles());
    // A file's vector takes the place of its earlier deletes, where a list of positions joins them.
    boolean replaces = state.metadata().formatVersion() >= 3;
    Map<DataFile, BitSet> deleted = new LinkedHashMap<>();
    for (Loss loss : losses) {
      deleted.put(loss.file().data(), replaces ? loss.positions() : loss.fresh());
      if (replaces) {
        delta.dropDeletes(loss.file());
      }
    }
    delta.addDeletes(writer.of(deleted));
  }

  /** A query's rows as a data file holds them. */
  private String stored(String query, String rowId, String sequenceNumber) {
    String lineage =
        ", %s AS %s, %s AS %s"
            .formatted(
                rowId,
                MetadataColumns.ROW_ID.name(),
                sequenceNumber,
                LAST_UPDATED_SEQUENCE_NUMBER.name());
    return "SELECT %s%s FROM (%s)"
        .formatted(
            Sql.names(Column.names(TypeMapping.columns(state.schema().asStruct()))),
            target.keepsLineage() ? lineage : "",
            query);
  }

  private static List<PlannedFile> files(List<Loss> losses) {
    return losses.stream().map(Loss::file).toList();
  }
}
