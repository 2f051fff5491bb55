package dev.tarn.engine.lake.scan;

import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.ScanPlan.Cause;
import dev.tarn.engine.table.ScanPlan.Skip;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.TableMetadata;

/**
 * The verdicts of {@link Pruning}, each with the part of the filter that is enough to reach it. For
 * one thread at a time.
 */
public final class PruningReasons {
  private final RowFilter filter;
  private final Pruning whole;
  private final Map<RowFilter, Pruning> parts = new LinkedHashMap<>();

  public PruningReasons(TableMetadata table, RowFilter filter) {
    this.filter = filter;
    whole = new Pruning(table, table.schema(), filter);
    RowFilter.conjuncts(filter)
        .forEach(part -> parts.put(part, new Pruning(table, table.schema(), part)));
  }

  public Optional<Skip> skip(ManifestFile manifest) {
    return skip(Cause.MANIFEST, pruning -> pruning.keeps(manifest));
  }

  public Optional<Skip> skip(ContentFile<?> file) {
    return skip(Cause.PARTITION, pruning -> pruning.keepsPartition(file))
        .or(() -> skip(Cause.BOUNDS, pruning -> pruning.keeps(file)));
  }

  private Optional<Skip> skip(Cause cause, Predicate<Pruning> keeps) {
    if (keeps.test(whole)) {
      return Optional.empty();
    }
    RowFilter condition =
        parts.entrySet().stream()
            .filter(part -> !keeps.test(part.getValue()))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(filter);
    return Optional.of(new Skip(cause, condition));
  }
}
