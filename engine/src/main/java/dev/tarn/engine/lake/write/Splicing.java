package dev.tarn.engine.lake.write;

import dev.tarn.engine.lake.io.Checksum;
import dev.tarn.engine.lake.io.ParquetFooter;
import dev.tarn.engine.lake.splice.Splice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Rewrites files as one by {@link Splice splicing} their pages, which takes half the work of
 * reading and writing their rows. Files that do not suit that are rewritten by DuckDB first.
 */
public final class Splicing {
  /** Smaller row groups are worth merging. */
  private static final double LEAST_OF_A_ROW_GROUP = 0.25;

  /** The live rows of some data files, in order. */
  public interface Files {
    List<Splice.Part> parts();

    /** A query for those of the parts from one number up to another, in the stored columns. */
    String rows(int from, int to);
  }

  private Splicing() {}

  /** The new file, in {@code scratch}; empty unless most of the rows can be spliced. */
  static Optional<ParquetCopy.Written> write(
      Files files, ParquetCopy copy, FileMetrics metrics, Path scratch) {
    List<Splice.Part> parts = files.parts();
    List<ParquetFooter> footers =
        parts.stream().map(part -> ParquetFooter.read(part.file())).toList();
    Predicate<ParquetFooter> isLarge =
        footer ->
            footer.rows()
                >= LEAST_OF_A_ROW_GROUP
                    * copy.rowGroupRows()
                    * footer.metadata().getRow_groupsSize();
    if (copy.settings().level().isEmpty() || !holdsMost(footers, isLarge)) {
      return Optional.empty();
    }
    Path template =
        copy.whole("FROM (" + files.rows(0, 0) + ") LIMIT 0", scratch.resolve("template.parquet"))
            .file();
    Splice splice = new Splice(template, copy.settings().level().getAsInt());
    Predicate<ParquetFooter> suits = isLarge.and(splice::takes);
    if (!holdsMost(footers, suits)) {
      return Optional.empty();
    }
    List<Splice.Part> ready = new ArrayList<>();
    for (int from = 0, to = 0; from < parts.size(); from = to) {
      while (to < parts.size() && !suits.test(footers.get(to))) {
        to++;
      }
      if (to == from) {
        // Under a new checksum, damage would be hidden for good.
        Checksum.verify(parts.get(to).file());
        ready.add(parts.get(to++));
      } else {
        Path rewritten =
            copy.whole(files.rows(from, to), scratch.resolve(from + ".parquet")).file();
        if (!splice.takes(ParquetFooter.read(rewritten))) {
          return Optional.empty();
        }
        ready.add(new Splice.Part(rewritten, new BitSet()));
      }
    }
    Path target = scratch.resolve("spliced.parquet");
    long rows = splice.write(ready, target, copy.session().cancellation());
    return Optional.of(
        new ParquetCopy.Written(
            target, rows, target.toFile().length(), metrics.noNaNs(), Map.of()));
  }

  private static boolean holdsMost(List<ParquetFooter> footers, Predicate<ParquetFooter> chosen) {
    return footers.stream()
            .mapToLong(footer -> chosen.test(footer) ? footer.rows() : -footer.rows())
            .sum()
        > 0;
  }
}
