package dev.tarn.engine.lake.compact;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.TableState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.util.DeleteFileSet;

/**
 * A group and the files that were made of it.
 *
 * @param arranged the order of the rows in the outputs, laid end to end, unless they kept their own
 */
record Rewritten(LiveInput input, List<DataFile> outputs, Optional<Arrangement> arranged) {
  /**
   * The rows of each output that have been deleted from the inputs since they were read. Empty if
   * the inputs have changed in another way, and the outputs are of no use.
   *
   * @param files those of the inputs that are in {@code now}, as they are there
   */
  Optional<Map<DataFile, BitSet>> deletedSince(
      TableState now, List<PlannedFile> files, Session session) {
    List<PlannedFile> before = input.files();
    int format = now.metadata().formatVersion();
    if (files.size() != before.size() || format != input.state().metadata().formatVersion()) {
      return Optional.empty();
    }
    List<Integer> changed = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      if (format >= 3 && !lineage(files.get(i)).equals(lineage(before.get(i)))) {
        return Optional.empty();
      }
      if (!deletes(files.get(i)).equals(deletes(before.get(i)))) {
        changed.add(i);
      }
    }
    List<BitSet> dead =
        LiveInput.of(input.scanner(), now, changed.stream().map(files::get).toList(), session)
            .dead();
    Map<Integer, BitSet> newer = new HashMap<>();
    for (int i = 0; i < changed.size(); i++) {
      BitSet known = input.dead().get(changed.get(i));
      BitSet differing = dead.get(i);
      differing.xor(known);
      if (differing.intersects(known)) {
        // A rollback has brought rows back.
        return Optional.empty();
      }
      if (!differing.isEmpty()) {
        newer.put(changed.get(i), differing);
      }
    }
    return Optional.of(newer.isEmpty() ? Map.of() : places(ordinals(newer, session)));
  }

  private static List<?> lineage(PlannedFile file) {
    return Arrays.asList(file.data().firstRowId(), file.data().dataSequenceNumber());
  }

  private static DeleteFileSet deletes(PlannedFile file) {
    DeleteFileSet deletes = DeleteFileSet.of(file.positionDeletes());
    deletes.addAll(file.equalityDeletes());
    return deletes;
  }

  private LongStream ordinals(Map<Integer, BitSet> rows, Session session) {
    return arranged.map(order -> order.ordinals(rows, session)).orElseGet(() -> input.ranks(rows));
  }

  private Map<DataFile, BitSet> places(LongStream ascending) {
    Map<DataFile, BitSet> places = new LinkedHashMap<>();
    int output = 0;
    long start = 0;
    for (long ordinal : ascending.toArray()) {
      while (ordinal >= start + outputs.get(output).recordCount()) {
        start += outputs.get(output++).recordCount();
      }
      places
          .computeIfAbsent(outputs.get(output), _ -> new BitSet())
          .set(Math.toIntExact(ordinal - start));
    }
    return places;
  }
}
