package dev.tarn.engine.lake.inspect;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tarn.engine.table.ColumnStatistics;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import java.util.List;
import java.util.Optional;

/** What has been read of one lake's manifest lists and manifests, which never change. */
public final class Inspector {
  final Cache<String, List<Manifest>> lists = cache(100_000);
  final Cache<Key, List<FileEntry>> entries = cache(400_000);
  final Cache<ColumnKey, List<Optional<ColumnStatistics>>> columns = cache(400_000);

  /** Entries inherit their sequence number from the list that names their manifest. */
  record Key(String path, long sequence) {}

  record ColumnKey(String path, int schema, String column) {}

  /** Empties the caches. */
  public void forget() {
    lists.invalidateAll();
    entries.invalidateAll();
    columns.invalidateAll();
  }

  private static <K, V> Cache<K, List<V>> cache(long items) {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .maximumWeight(items)
        .weigher((K _, List<V> list) -> 1 + list.size())
        .build();
  }
}
