package dev.tarn.engine.lake.scan;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.ContentFileUtil;

/**
 * Reads position delete files and deletion vectors, and keeps them, since they never change. A scan
 * is built without a session, so Parquet is read by a DuckDB of its own, opened when first needed.
 */
final class DeletedPositions implements AutoCloseable {
  /** Counted in positions, which take at most some two bytes each. */
  private static final long CACHE_WEIGHT = 50_000_000;

  private static final int WEIGHT_OF_A_FILE = 200;

  private final Cache<Key, Map<String, PositionDeleteIndex>> byDataFile =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHE_WEIGHT)
          .weigher(
              (Key _, Map<String, PositionDeleteIndex> positions) ->
                  Math.clamp(
                      positions.values().stream()
                          .mapToLong(index -> WEIGHT_OF_A_FILE + index.cardinality())
                          .sum(),
                      0,
                      Integer.MAX_VALUE))
          .build();

  private Optional<Database> database = Optional.empty();

  /** One Puffin file holds many vectors. */
  private record Key(Path file, long offset) {
    static Key of(DeleteFile delete, TableIO io) {
      return new Key(
          io.real(delete.location()), ContentFileUtil.isDV(delete) ? delete.contentOffset() : 0);
    }
  }

  /** For each of {@code files}, the positions that are deleted from it. */
  List<BitSet> of(List<PlannedFile> files, TableIO io) {
    Map<Key, DeleteFile> deletes = new HashMap<>();
    files.stream()
        .flatMap(file -> file.positionDeletes().stream())
        .distinct()
        .forEach(delete -> deletes.put(Key.of(delete, io), delete));
    Map<DeleteFile, Map<String, PositionDeleteIndex>> loaded = new HashMap<>();
    Map<Key, Map<String, PositionDeleteIndex>> found =
        byDataFile.getAll(deletes.keySet(), missing -> read(missing, deletes, io));
    List<BitSet> all = new ArrayList<>();
    for (PlannedFile file : files) {
      BitSet deleted = new BitSet();
      long rows = file.data().recordCount();
      if (rows > RowMask.MAX_ROWS && !file.positionDeletes().isEmpty()) {
        throw TarnException.failed(
            "Cannot apply deletes to %s, which has over %s rows. Split it with the engine that wrote it."
                .formatted(file.data().location(), RowMask.MAX_ROWS));
      }
      for (DeleteFile delete : file.positionDeletes()) {
        loaded
            .computeIfAbsent(delete, _ -> requireNonNull(found.get(Key.of(delete, io))))
            .getOrDefault(file.data().location(), PositionDeleteIndex.empty())
            .forEach(
                position -> {
                  if (position < rows) {
                    deleted.set((int) position);
                  }
                });
      }
      all.add(deleted);
    }
    return all;
  }

  private Map<Key, Map<String, PositionDeleteIndex>> read(
      Set<? extends Key> keys, Map<Key, DeleteFile> deletes, TableIO io) {
    Map<Key, Map<String, PositionDeleteIndex>> read = new HashMap<>();
    List<Path> parquet = new ArrayList<>();
    for (Key key : keys) {
      DeleteFile delete = requireNonNull(deletes.get(key));
      if (ContentFileUtil.isDV(delete)) {
        read.put(key, Map.of(delete.referencedDataFile(), vector(key.file(), delete)));
      } else {
        parquet.add(FileQuery.path(io, delete));
      }
    }
    if (!parquet.isEmpty()) {
      try (Session session = database().session(new Cancellation())) {
        List<Map<String, PositionDeleteIndex>> lists = lists(parquet, session);
        for (int i = 0; i < parquet.size(); i++) {
          read.put(new Key(parquet.get(i), 0), lists.get(i));
        }
      }
    }
    return read;
  }

  private static PositionDeleteIndex vector(Path file, DeleteFile delete) {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[Math.toIntExact(delete.contentSizeInBytes())];
      in.seek(delete.contentOffset());
      in.readFully(bytes);
      return PositionDeleteIndex.deserialize(bytes, delete);
    } catch (IOException | RuntimeException e) {
      throw Damage.of(file, e);
    }
  }

  private static List<Map<String, PositionDeleteIndex>> lists(List<Path> files, Session session) {
    List<Map<String, PositionDeleteIndex>> lists = new ArrayList<>();
    files.forEach(_ -> lists.add(new HashMap<>()));
    try {
      session.forEach(
          "SELECT CAST(file_index AS INTEGER), file_path, list(CAST(pos AS BIGINT)) FROM "
              + FileQuery.read(files, "")
              + " GROUP BY ALL",
          row -> {
            PositionDeleteIndex index = Deletes.toPositionIndex(CloseableIterable.empty());
            for (Object position : (Object[]) row.getArray(3).getArray()) {
              index.delete((Long) position);
            }
            lists.get(row.getInt(1)).put(row.getString(2), index);
          });
    } catch (QueryException e) {
      if (files.size() == 1) {
        throw Damage.of(files.getFirst(), e);
      }
      // DuckDB does not always say which file is damaged.
      return files.stream().map(file -> lists(List.of(file), session).getFirst()).toList();
    }
    return lists;
  }

  private synchronized Database database() {
    if (database.isEmpty()) {
      Path spill = Path.of(System.getProperty("java.io.tmpdir"), "tarn-" + UUID.randomUUID());
      database = Optional.of(Database.open(ZoneOffset.UTC, spill, Optional.empty()));
    }
    return database.get();
  }

  @Override
  public synchronized void close() {
    database.ifPresent(Database::close);
    database = Optional.empty();
    byDataFile.invalidateAll();
  }
}
