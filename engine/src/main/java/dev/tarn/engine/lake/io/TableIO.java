package dev.tarn.engine.lake.io;

import dev.tarn.engine.problem.TarnException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/**
 * Reaches one table's files. Iceberg records absolute paths, so after a move or a copy the recorded
 * location is not where the table lies. Every path under the recorded location is taken to mean the
 * same path under the real folder, and nothing outside that folder is written or deleted. Files
 * beside the table are taken to have moved with it, as far up as the two places' names agree.
 */
public final class TableIO implements FileIO {
  private static final long serialVersionUID = 1L;
  private static final Pattern FILE_SCHEME = Pattern.compile("^file:(//)?(/(?=[A-Za-z]:))?");

  /** From a table's folder up to its project's: the name, the namespace and the lake. */
  private static final int LEVELS_TO_PROJECT = 3;

  private final String location;
  private final transient Path folder;
  private final transient Relocation own;
  private final transient Relocation surroundings;
  private final transient @Nullable NewFiles newFiles;

  /** Reads the table that is recorded at {@code location} and lies in {@code folder}. */
  public TableIO(String location, Path folder) {
    this(location, folder, LEVELS_TO_PROJECT);
  }

  private TableIO(String location, Path folder, int levels) {
    this.location = location.replaceFirst("/+$", "");
    this.folder = folder;
    this.own = Relocation.of(this.location, folder);
    this.surroundings = own.widened(levels);
    this.newFiles = null;
  }

  private TableIO(TableIO table, NewFiles newFiles) {
    this.location = table.location;
    this.folder = table.folder;
    this.own = table.own;
    this.surroundings = table.surroundings;
    this.newFiles = newFiles;
  }

  /** Reads a table that may have been copied here with any number of the folders above it. */
  public static TableIO registered(String location, Path folder) {
    return new TableIO(location, folder, folder.getNameCount());
  }

  /** How a local path is recorded: with no scheme and no escapes, as Iceberg's FileIOs take it. */
  public static String record(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }

  /** A recorded path without its {@code file:} scheme, which engines spell in several ways. */
  public static String withoutScheme(String recorded) {
    return recorded.startsWith("file:") ? FILE_SCHEME.matcher(recorded).replaceFirst("") : recorded;
  }

  /** The same table, writable. What is written is noted in {@code files}. */
  public TableIO writingTo(NewFiles files) {
    return new TableIO(this, files);
  }

  /** Where the table is recorded to lie. */
  public String location() {
    return location;
  }

  /** Where the table really lies. */
  public Path folder() {
    return folder;
  }

  /** The path to record for a file at this place in the table, such as {@code data/a.parquet}. */
  public String recorded(String relative) {
    return location + "/" + relative;
  }

  /** The path to record for a file outside the table, so that it can move with the project. */
  public String recorded(Path file) {
    return file.startsWith(surroundings.real())
        ? surroundings.recorded() + record(surroundings.real().relativize(file))
        : record(file);
  }

  /** Where a recorded path really lies. That is never on another host. */
  public Path real(String recorded) {
    String path = Relocation.path(recorded);
    try {
      Optional<Path> moved = own.apply(path).or(() -> surroundings.apply(path));
      if (moved.isPresent()) {
        return moved.get();
      }
      if (path.equals(withoutScheme(recorded)) && Path.of(path).isAbsolute() && !isShare(path)) {
        return Path.of(path);
      }
    } catch (InvalidPathException e) {
      throw TarnException.failed("Cannot read " + recorded + ": no local file has such a name.", e);
    }
    throw TarnException.failed(
        "Cannot read %s: it is not a local file, nor under the table's location %s."
            .formatted(recorded, location));
  }

  /** The path to record for a file, so that it names where the file really lies. */
  public String relocated(String recorded) {
    StringBuilder path = new StringBuilder(record(real(recorded).normalize()));
    // These dots tell apart the entries of a file that was added more than once.
    for (int end = recorded.lastIndexOf('/'); recorded.startsWith("/.", end - 2); end -= 2) {
      path.insert(path.lastIndexOf("/"), "/.");
    }
    return path.toString();
  }

  /** Where a recorded path lies, if that is in the table's own folder. */
  public Optional<Path> own(String recorded) {
    try {
      return own.apply(Relocation.path(recorded)).filter(file -> file.startsWith(folder));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** Whether Windows would look for a path on the network. */
  private static boolean isShare(String path) {
    return path.replace('\\', '/').startsWith("//");
  }

  /** Where a recorded file lies, after checking that it is there and has its recorded size. */
  public Path intact(String recorded, long size) {
    Path file = real(recorded);
    try {
      long actual = Files.size(file);
      if (actual != size) {
        throw new IOException("it has " + actual + " bytes instead of " + size);
      }
      return file;
    } catch (IOException e) {
      throw Damage.of(file, e);
    }
  }

  @Override
  public InputFile newInputFile(String path) {
    return new RecordedFile(path, real(path));
  }

  @Override
  public OutputFile newOutputFile(String path) {
    Path file = real(path);
    writable(file).add(file);
    return new RecordedFile(path, file);
  }

  @Override
  public void deleteFile(String path) {
    Path file = real(path);
    writable(file).discard(file);
  }

  private NewFiles writable(Path file) {
    if (newFiles == null || !file.startsWith(folder)) {
      throw new IllegalStateException("Not a file that this table may change: " + file);
    }
    return newFiles;
  }
}
