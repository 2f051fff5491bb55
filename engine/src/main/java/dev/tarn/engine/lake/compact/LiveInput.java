package dev.tarn.engine.lake.compact;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.io.ParquetFooter;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.splice.Splice;
import dev.tarn.engine.lake.write.Positions;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;

/**
 * Some data files with all their deletes as positions, equality deletes too. Reading them then
 * needs no join, so rows keep their order, and which row is which is a matter of counting.
 *
 * @param dead for each file, the positions of the rows that are deleted
 */
record LiveInput(Scanner scanner, TableState state, List<PlannedFile> files, List<BitSet> dead) {
  static final String FILE = Sql.name(Scanner.FILE);
  static final String POSITION = Sql.name(Scanner.POSITION);

  static LiveInput of(Scanner scanner, TableState state, List<PlannedFile> files, Session session) {
    List<BitSet> dead = scanner.deletedPositions(state, files);
    List<Integer> doubtful =
        IntStream.range(0, files.size())
            .filter(i -> !files.get(i).equalityDeletes().isEmpty())
            .boxed()
            .toList();
    if (!doubtful.isEmpty()) {
      Map<Integer, BitSet> live =
          Positions.read(
              session, scanner.locatedSql(state, doubtful.stream().map(files::get).toList()));
      for (int i = 0; i < doubtful.size(); i++) {
        int file = doubtful.get(i);
        dead.get(file).set(0, Math.toIntExact(files.get(file).data().recordCount()));
        dead.get(file).andNot(live.getOrDefault(i, new BitSet()));
      }
    }
    return new LiveInput(scanner, state, files, dead);
  }

  /** The live rows, as {@link Scanner#locatedSql} gives them. */
  String sql() {
    return sql(dead);
  }

  private String sql(List<BitSet> skipped) {
    return scanner.locatedSql(
        state,
        files.stream().map(file -> new PlannedFile(file.data(), List.of(), List.of())).toList(),
        skipped);
  }

  /** The live rows of the only file, from one position up to another. */
  String between(int start, int end) {
    BitSet skipped = dead.getFirst().get(0, end);
    skipped.clear(0, start);
    return "FROM (%s) WHERE %2$s >= %3$s AND %2$s < %4$s"
        .formatted(sql(List.of(skipped)), POSITION, start, end);
  }

  /** The files from one number up to another. */
  LiveInput some(int from, int to) {
    return new LiveInput(scanner, state, files.subList(from, to), dead.subList(from, to));
  }

  /** Where each file lies, and its deleted rows. */
  List<Splice.Part> parts() {
    return IntStream.range(0, files.size())
        .mapToObj(
            i -> new Splice.Part(state.io().real(files.get(i).data().location()), dead.get(i)))
        .toList();
  }

  long rows() {
    return IntStream.range(0, files.size()).mapToLong(this::rows).sum();
  }

  long rows(int file) {
    return files.get(file).data().recordCount() - dead.get(file).cardinality();
  }

  /** Judged by the largest file's first row group; 0 if it has no other. */
  long liveRowsOfARowGroup() {
    int largest =
        IntStream.range(0, files.size())
            .boxed()
            .max(Comparator.comparingLong(this::rows))
            .orElseThrow();
    DataFile data = files.get(largest).data();
    if (data.splitOffsets() == null || data.splitOffsets().size() < 2) {
      return 0;
    }
    long stored = ParquetFooter.read(state.io().real(data.location())).groups().getFirst().rows();
    return (long) ((double) stored * rows(largest) / data.recordCount());
  }

  /** Where some live rows, given by file, stand among all of them. */
  LongStream ranks(Map<Integer, BitSet> some) {
    LongStream.Builder ranks = LongStream.builder();
    long before = 0;
    for (int file = 0; file < files.size(); file++) {
      BitSet skipped = dead.get(file);
      int nextSkipped = skipped.nextSetBit(0);
      int passed = 0;
      for (int position : some.getOrDefault(file, new BitSet()).stream().toArray()) {
        for (; nextSkipped >= 0 && nextSkipped < position; passed++) {
          nextSkipped = skipped.nextSetBit(nextSkipped + 1);
        }
        ranks.add(before + position - passed);
      }
      before += rows(file);
    }
    return ranks.build();
  }
}
