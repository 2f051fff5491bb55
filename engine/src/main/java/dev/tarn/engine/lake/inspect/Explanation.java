package dev.tarn.engine.lake.inspect;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.scan.PruningReasons;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.schema.Constants;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.table.Deletes;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.ScanPlan;
import dev.tarn.engine.table.ScanPlan.Cause;
import dev.tarn.engine.table.ScanPlan.Listed;
import dev.tarn.engine.table.ScanPlan.Skip;
import dev.tarn.engine.table.ScanPlan.Verdict;
import dev.tarn.engine.table.ScanPlanner;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.relocated.com.google.common.base.Suppliers;

/** Puts the verdicts of pruning beside the manifests and entries that they are about. */
final class Explanation implements ScanPlanner {
  private static final int MOST_VERDICTS = 400_000;
  private static final Optional<Skip> UNNEEDED =
      Optional.of(new Skip(Cause.UNNEEDED, RowFilter.ANY));

  private final Inspection files;
  private final Supplier<StoredTable> table;
  private final Scanner scanner;
  private final RowFilter filter;
  private final Supplier<PruningReasons> reasons;
  private final Cache<Manifest, Listed> judged =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_VERDICTS)
          .weigher((Manifest _, Listed listed) -> 1 + listed.files().size())
          .build();

  Explanation(Inspection files, Supplier<StoredTable> table, Scanner scanner, RowFilter filter) {
    this.files = files;
    this.table = table;
    this.scanner = scanner;
    this.filter = filter;
    reasons = Suppliers.memoize(() -> new PruningReasons(table.get().metadata(), filter));
  }

  @Override
  public RowFilter filter() {
    return filter;
  }

  @Override
  public List<Column> columns() {
    return TypeMapping.columns(table.get().metadata().schema().asStruct());
  }

  @Override
  public synchronized ScanPlan plan(long snapshot) {
    Supplier<Map<String, ManifestFile>> stored =
        Suppliers.memoize(
            () -> {
              Map<String, ManifestFile> byPath = new HashMap<>();
              files.stored(snapshot).forEach(manifest -> byPath.put(manifest.path(), manifest));
              return byPath;
            });
    return withoutUnneededDeletes(
        files.manifests(snapshot).stream()
            .filter(manifest -> manifest.live().files() > 0)
            .map(
                manifest ->
                    judged.get(
                        manifest,
                        _ -> judge(manifest, requireNonNull(stored.get().get(manifest.path())))))
            .toList());
  }

  @Override
  public OptionalDouble position(RowFilter.Compare comparison) {
    return Optional.ofNullable(
            table.get().metadata().schema().caseInsensitiveFindField(comparison.column()))
        .flatMap(field -> Constants.parse(field.type(), comparison.value()))
        .stream()
        .mapToDouble(Values::position)
        .findFirst();
  }

  private Listed judge(Manifest manifest, ManifestFile stored) {
    Optional<Skip> skip = reasons.get().skip(stored);
    List<FileEntry> live = files.entries(manifest).stream().filter(FileEntry::isLive).toList();
    if (skip.isPresent() || RowFilter.conjuncts(filter).isEmpty()) {
      return new Listed(manifest, skip, live.stream().map(it -> new Verdict(it, skip)).toList());
    }
    // Both readers give the live files in the manifest's order.
    List<ContentFile<?>> parsed =
        scanner.files(stored, table.get().io(), Manifests.spec(stored, table.get().metadata()));
    return new Listed(
        manifest,
        skip,
        IntStream.range(0, live.size())
            .mapToObj(i -> new Verdict(live.get(i), reasons.get().skip(parsed.get(i))))
            .toList());
  }

  private static ScanPlan withoutUnneededDeletes(List<Listed> manifests) {
    ScanPlan plan = new ScanPlan(manifests);
    if (manifests.stream().noneMatch(listed -> listed.manifest().holdsDeletes())) {
      return plan;
    }
    List<FileEntry> kept = plan.read();
    Deletes deletes = new Deletes(kept);
    Set<FileEntry> needed = new HashSet<>();
    kept.stream().filter(FileEntry::isData).map(deletes::applyingTo).forEach(needed::addAll);
    return new ScanPlan(
        manifests.stream()
            .map(listed -> listed.manifest().holdsDeletes() ? only(needed, listed) : listed)
            .toList());
  }

  private static Listed only(Set<FileEntry> needed, Listed deletes) {
    return new Listed(
        deletes.manifest(),
        deletes.skip(),
        deletes.files().stream()
            .map(
                it ->
                    it.skip().isPresent() || needed.contains(it.file())
                        ? it
                        : new Verdict(it.file(), UNNEEDED))
            .toList());
  }
}
