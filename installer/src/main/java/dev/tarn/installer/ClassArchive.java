package dev.tarn.installer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The classes of the JDK and the libraries, parsed and verified ahead of time. Tarn's own are left
 * out, so that the archive outlives edits to them. A JVM that it does not suit ignores it.
 */
final class ClassArchive {
  private static final String NAME = "classes.jsa";

  private ClassArchive() {}

  /**
   * The stored archive, which is made if it is missing.
   *
   * @param libraries a JVM with only the libraries on its class path
   * @param tarn the same JVM, with Tarn's modules after them
   */
  static Path in(Store store, JvmOptions libraries, JvmOptions tarn) throws IOException {
    String inputs = System.getProperty("java.home") + Runtime.version() + libraries;
    return store.part(inputs, folder -> make(folder, libraries, tarn)).resolve(NAME);
  }

  private static void make(Path folder, JvmOptions libraries, JvmOptions tarn) throws IOException {
    Path work = Files.createDirectory(folder.resolve("work"));
    Path list = work.resolve("classes");
    java(
        work,
        tarn,
        "-XX:DumpLoadedClassList=" + list,
        Training.class.getName(),
        work.resolve("sample").toString());
    // Asking to resolve the constants of classes as old as picocli's keeps them out of the archive.
    Files.write(
        list, Files.readAllLines(list).stream().filter(it -> !it.startsWith("@cp pico")).toList());
    java(
        work,
        libraries,
        "-Xshare:dump",
        "-XX:SharedClassListFile=" + list,
        "-XX:SharedArchiveFile=" + folder.resolve(NAME));
    // The JVM leaves it read-only, and Windows would refuse to delete it.
    folder.resolve(NAME).toFile().setWritable(true);
    Store.delete(work);
  }

  private static void java(Path work, JvmOptions options, String... arguments) throws IOException {
    Path file = work.resolve("java.args");
    options.write(file);
    var command =
        new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java", "@" + file));
    command.addAll(List.of(arguments));
    Path log = work.resolve("log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("see " + log);
    }
  }
}
