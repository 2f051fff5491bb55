package dev.tarn.engine.lake.io;

import java.nio.file.Path;
import org.apache.iceberg.TableMetadata;

/**
 * Remembers the user's files that were added to a table from inside its own folder, where they look
 * like the table's own. They are never deleted.
 */
public final class AddedFiles {
  /** Before a file's path from the table's folder, in the name of a property. */
  private static final String PREFIX = "tarn.internal.added.";

  private AddedFiles() {}

  public static boolean holds(TableMetadata metadata, TableIO io, Path file) {
    return metadata.properties().containsKey(key(io.folder(), file));
  }

  private static String key(Path folder, Path file) {
    return PREFIX + TableIO.record(folder.relativize(file));
  }
}
