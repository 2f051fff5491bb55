package dev.tarn.engine.lake.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.lake.io.TableIO;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableMetadata;

/**
 * Remembers the files from outside a table whose rows were copied into files of its own, so that
 * adding them again is seen to double those rows. A property holds their digests, since snapshots
 * expire.
 */
public final class CopiedImports {
  private static final String PROPERTY = "tarn.copied-imports";

  private CopiedImports() {}

  /** A table's definition that notes those of {@code copied} that lie outside it. */
  public static TableMetadata noting(TableMetadata table, TableIO io, Collection<DataFile> copied) {
    Set<String> digests = digests(table);
    int before = digests.size();
    copied.stream()
        .filter(file -> !io.real(file.location()).startsWith(io.folder()))
        .forEach(file -> digests.add(digest(file, io)));
    return digests.size() == before
        ? table
        : TableMetadata.buildFrom(table)
            .setProperties(Map.of(PROPERTY, String.join(" ", digests)))
            .build();
  }

  /** Tells the files that were noted. */
  public static Predicate<DataFile> noted(TableMetadata table, TableIO io) {
    Set<String> digests = digests(table);
    return file -> digests.contains(digest(file, io));
  }

  private static Set<String> digests(TableMetadata table) {
    return new TreeSet<>(
        Stream.of(table.property(PROPERTY, "").split(" ", -1))
            .filter(digest -> !digest.isEmpty())
            .toList());
  }

  /** The same wherever the project is moved. */
  private static String digest(DataFile file, TableIO io) {
    Path project = io.folder().resolve("../../..").normalize();
    Path real = io.real(file.location()).normalize();
    String path = TableIO.record(real.startsWith(project) ? project.relativize(real) : real);
    String identity = file.fileSizeInBytes() + " " + path;
    return Long.toUnsignedString(
        UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).getLeastSignificantBits(),
        Character.MAX_RADIX);
  }
}
