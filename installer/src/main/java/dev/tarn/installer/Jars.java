package dev.tarn.installer;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Puts modules and libraries into a store as jars. */
final class Jars {
  private final Store store;
  private final String version;

  Jars(Store store, String version) {
    this.store = store;
    this.version = version;
  }

  /** The stored jar for an entry of a class path: a jar, or a folder of classes. */
  Path add(Path entry) throws IOException {
    return Files.isDirectory(entry) ? pack(entry) : copy(entry, to -> Files.copy(entry, to));
  }

  /**
   * Stores a jar that carries native libraries for many platforms, and would unpack one at each
   * start, without them. The one named {@code kept} lies beside the stored jar.
   */
  Path addUnpacked(Path jar, Predicate<String> isNative, String kept) throws IOException {
    return copy(
        jar,
        to -> {
          try (var in = new ZipFile(jar.toFile());
              var out = new ZipOutputStream(Files.newOutputStream(to))) {
            ZipEntry library = in.getEntry(kept);
            if (library == null) {
              throw new IOException(
                  "Tarn cannot run on this platform: %s has no %s"
                      .formatted(jar.getFileName(), kept));
            }
            Files.copy(in.getInputStream(library), to.resolveSibling(Path.of(kept).getFileName()));
            for (ZipEntry entry : Collections.list(in.entries())) {
              if (!isNative.test(entry.getName())) {
                out.putNextEntry(new ZipEntry(entry.getName()));
                in.getInputStream(entry).transferTo(out);
              }
            }
          }
        });
  }

  private interface Writer {
    void write(Path jar) throws IOException;
  }

  private Path copy(Path jar, Writer writer) throws IOException {
    String inputs = jar + " " + Files.size(jar) + " " + Files.getLastModifiedTime(jar);
    Path name = jar.getFileName();
    return store.part(inputs, folder -> writer.write(folder.resolve(name))).resolve(name);
  }

  private Path pack(Path classes) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(classes)) {
      files = all.skip(1).sorted().toList();
    }
    var inputs = new StringBuilder(version);
    for (Path file : files) {
      var content = new CRC32();
      if (Files.isRegularFile(file)) {
        content.update(Files.readAllBytes(file));
      }
      inputs.append('\n').append(file).append(' ').append(content.getValue());
    }
    String name = "tarn-module.jar";
    return store
        .part(inputs.toString(), folder -> write(classes, files, folder.resolve(name)))
        .resolve(name);
  }

  private void write(Path classes, List<Path> files, Path jar) throws IOException {
    var manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.IMPLEMENTATION_VERSION, version);
    try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Path file : files) {
        String name = classes.relativize(file).toString().replace(File.separatorChar, '/');
        if (Files.isDirectory(file)) {
          out.putNextEntry(new ZipEntry(name + "/"));
        } else {
          out.putNextEntry(new ZipEntry(name));
          Files.copy(file, out);
        }
      }
    }
  }
}
