package dev.tarn.engine.lake.io;

import dev.tarn.engine.problem.TarnException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;

/**
 * Reaches one table's files. Iceberg records absolute paths, so after a move or a copy the recorded
 * location is not where the table lies. Every path under the recorded location is taken to mean the
 * same path under the real folder, and nothing outside that folder is written or deleted.
 */
public final class TableIO implements FileIO {
  private static final long serialVersionUID = 1L;
  private static final Pattern FILE_SCHEME = Pattern.compile("^file:(//)?(/(?=[A-Za-z]:))?");

  private final String location;
  private final transient Path folder;
  private final transient @Nullable NewFiles newFiles;

  /** Reads the table that is recorded at {@code location} and lies in {@code folder}. */
  public TableIO(String location, Path folder) {
    this(location.replaceFirst("/+$", ""), folder, null);
  }

  private TableIO(String location, Path folder, @Nullable NewFiles newFiles) {
    this.location = location;
    this.folder = folder;
    this.newFiles = newFiles;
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
    return new TableIO(location, folder, files);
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

  /** Where a recorded path really lies. */
  public Path real(String recorded) {
    String path = withoutScheme(recorded);
    String prefix = withoutScheme(location) + "/";
    if (path.startsWith(prefix)) {
      return folder.resolve(path.substring(prefix.length())).normalize();
    }
    if (path.contains("://")) {
      throw TarnException.failed("Cannot read " + recorded + ": it is not a local file.");
    }
    return Path.of(path);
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
