package dev.tarn.engine.lake.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.lake.io.Job;
import dev.tarn.engine.lake.io.RecordedFile;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/** Finds the tables of a lake's folder, wherever it now lies, and keeps their metadata parsed. */
public final class Warehouse {
  private static final int CACHED_SNAPSHOTS = 50_000;
  private static final int CACHED_VERSIONS = 3;
  private static final int READ_AFRESH_EVERY = 64;

  /** A table's metadata file, by the last parts of its path: namespace/name/metadata/file. */
  private static final Pattern PLACE = Pattern.compile("(.*)/([^/]+/[^/]+)/metadata/([^/]+)");

  private final Path folder;
  private final Map<TableName, Deque<Catalog.Entry>> versions = new HashMap<>();
  private final Cache<Catalog.Entry, StoredTable> loaded =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHED_SNAPSHOTS)
          .weigher(
              (Catalog.Entry _, StoredTable table) -> 100 + table.metadata().snapshots().size())
          .build();

  public Warehouse(Path folder) {
    this.folder = folder;
  }

  /** A table among the catalog's {@code entries}. */
  public Optional<StoredTable> find(TableName name, Map<TableName, Catalog.Entry> entries) {
    return Optional.ofNullable(entries.get(name))
        .map(
            entry -> {
              if (loaded.getIfPresent(entry) == null) {
                makeRoom(name, entry);
              }
              return loaded.get(entry, _ -> load(name, entry));
            });
  }

  /**
   * A full cache favours what was used often, so a table's old versions would keep out its newest.
   */
  private synchronized void makeRoom(TableName name, Catalog.Entry entry) {
    Deque<Catalog.Entry> own = versions.computeIfAbsent(name, _ -> new ArrayDeque<>());
    own.remove(entry);
    own.addLast(entry);
    if (own.size() > CACHED_VERSIONS) {
      loaded.invalidate(own.removeFirst());
    }
  }

  /** Where the files of a table go, which is {@code stored} or else yet to be created. */
  public TableIO destination(TableName name, Optional<StoredTable> stored) {
    TableIO io = stored.map(StoredTable::io).orElseGet(() -> fresh(name));
    if (!holds(io.folder())) {
      throw TarnException.invalid(
          "%s lies outside the lake, in %s, where Tarn only reads. Write to another table."
              .formatted(name, io.folder()));
    }
    return io;
  }

  /** A folder of its own, also where a dropped or renamed table has left its files. */
  private TableIO fresh(TableName name) {
    Path place = folder.resolve(name.namespace()).resolve(name.name());
    for (int n = 2; Files.exists(place.resolve("metadata")); n++) {
      place = place.resolveSibling(name.name() + "." + n);
    }
    return new TableIO(TableIO.record(place), place);
  }

  /** Whether a file or folder lies in the lake. */
  public boolean holds(Path path) {
    return path.startsWith(folder);
  }

  /** Whether a folder in the lake is where this lake would have put that table's files. */
  public boolean isPlaceOf(TableMetadata metadata, Path tableFolder) {
    Path relative = folder.relativize(tableFolder);
    return relative.getNameCount() == 2
        && metadata.location().endsWith("/" + TableIO.record(relative));
  }

  /** The same metadata, noting that its table lies outside the lake. */
  public TableMetadata lyingIn(Path elsewhere, TableMetadata metadata) {
    boolean movesWithProject = elsewhere.startsWith(folder.resolve("..").normalize());
    String path = TableIO.record(movesWithProject ? folder.relativize(elsewhere) : elsewhere);
    return TableMetadata.buildFrom(metadata)
        .setProperties(Map.of(Settings.REGISTERED_FOLDER, path))
        .build();
  }

  /**
   * Waits for a turn to commit to some tables.
   *
   * @param hasLost whether this commit has lost a race already
   */
  public Turn turn(Collection<TableName> tables, boolean hasLost, Cancellation cancellation) {
    return Turn.take(folder, tables, hasLost, cancellation);
  }

  /** Begins a job that sees the lake as it was at {@code since}; see {@link Job#begin}. */
  public Job begin(Object owner, Instant since) {
    return Job.begin(folder, owner, since);
  }

  /** When the oldest job of another owner, in any process, began. */
  public Optional<Instant> oldestJob(Object owner) {
    return Job.oldest(folder, owner);
  }

  public boolean hasCatalog() {
    return Files.exists(folder.resolve(SqliteCatalog.FILE_NAME));
  }

  /** Whether a table's metadata, or its files in the lake, lie elsewhere than is recorded. */
  public boolean hasMoved(StoredTable table) {
    return !isAt(table.entry().metadata(), metadataFile(table.name(), table.entry()))
        || (holds(table.io().folder()) && !isAt(table.io().location(), table.io().folder()));
  }

  private static boolean isAt(String recorded, Path real) {
    return TableIO.withoutScheme(recorded).equals(TableIO.record(real));
  }

  /** Whether a folder is part of a table's, and that of the lake, once all links are followed. */
  public boolean reallyHolds(Path tableFolder, Path part) {
    try {
      Path table = tableFolder.toRealPath();
      return table.startsWith(folder.toRealPath()) && part.toRealPath().startsWith(table);
    } catch (IOException gone) {
      return false;
    }
  }

  /** Reads the metadata file that is recorded so, and lies at {@code file}. */
  public static TableMetadata parse(String recorded, Path file) {
    try {
      return TableMetadataParser.read(new RecordedFile(recorded, file));
    } catch (RuntimeException e) {
      throw Damage.of(file, e);
    }
  }

  /**
   * Keeps a table that has just been committed, so that the next commit need not parse it. Its
   * snapshots hold on to their lists of manifests, so now and then it is left to be read afresh.
   */
  public void remember(StoredTable table) {
    TableMetadata metadata = table.metadata();
    if (metadata.lastSequenceNumber() % READ_AFRESH_EVERY != 0
        && holds(table.io().folder())
        && !metadata.properties().containsKey(Settings.REGISTERED_FOLDER)) {
      makeRoom(table.name(), table.entry());
      loaded.put(
          table.entry(),
          new StoredTable(
              table.name(),
              table.entry(),
              TableMetadata.buildFrom(metadata)
                  .discardChanges()
                  .withMetadataLocation(table.entry().metadata())
                  .build(),
              new TableIO(metadata.location(), table.io().folder())));
    }
  }

  /** Empties the cache. */
  public void forget() {
    loaded.invalidateAll();
  }

  /** Where the file that an entry points to really lies. */
  public Path metadataFile(TableName name, Catalog.Entry entry) {
    Matcher place = PLACE.matcher(TableIO.withoutScheme(entry.metadata()).replace('\\', '/'));
    if (!place.matches()) {
      throw TarnException.failed(
          "Cannot read " + name + ": " + entry.metadata() + " is not in a metadata folder.");
    }
    String relative = place.group(2) + "/metadata/" + place.group(3);
    Path root = isOutside(place.group(1), relative) ? Path.of(place.group(1)) : folder;
    return root.resolve(relative).normalize();
  }

  private StoredTable load(TableName name, Catalog.Entry entry) {
    Path file = metadataFile(name, entry);
    Path tableFolder = file.resolve("../..").normalize();
    TableMetadata metadata = parse(entry.metadata(), file);
    try {
      String elsewhere = metadata.properties().get(Settings.REGISTERED_FOLDER);
      TableIO io =
          elsewhere == null
              ? new TableIO(metadata.location(), tableFolder)
              : TableIO.registered(metadata.location(), folder.resolve(elsewhere).normalize());
      return new StoredTable(name, entry, metadata, io);
    } catch (RuntimeException e) {
      throw Damage.of(file, e);
    }
  }

  /**
   * Whether another engine put the table elsewhere. A file in another lake does not count: that is
   * the original of this copy, and must not stand in for a file that the copy has lost.
   */
  private boolean isOutside(String recordedRoot, String relative) {
    return Files.notExists(folder.resolve(relative))
        && new File(recordedRoot, relative).exists()
        && !new File(recordedRoot, SqliteCatalog.FILE_NAME).exists();
  }
}
