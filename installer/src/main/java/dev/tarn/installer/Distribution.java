package dev.tarn.installer;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Assembles Tarn from this JVM's own class path. The result is a {@link Store} and the file {@code
 * java.args}, with which {@code java @java.args dev.tarn.app.Main} starts it.
 */
final class Distribution {
  private static final JvmOptions OPTIONS =
      new JvmOptions(
          List.of(
              "--add-modules=javafx.controls",
              "--enable-native-access=ALL-UNNAMED,javafx.graphics",
              "--sun-misc-unsafe-memory-access=allow",
              // Arrow needs this to address its buffers.
              "--add-opens=java.base/java.nio=ALL-UNNAMED",
              // Rows live in DuckDB's memory and its threads want the cores, so the heap starts
              // small and its collector has no threads of its own.
              "-XX:+UseSerialGC",
              "-Xms96m",
              "-XX:-UsePerfData",
              // Otherwise a short command spends a third of its processor time on compiling.
              "-XX:CompileThresholdScaling=2",
              // The JVM's warnings would go to standard output, among the results.
              "-Xlog:disable",
              "-Xlog:all=warning,cds*=off,aot*=off:stderr"));

  private static final String ONLY_FOR_COMPILERS =
      "(jspecify|error_prone_annotations|j2objc-annotations|listenablefuture)-.*";

  private final Jars jars;
  private final List<Path> javaFx = new ArrayList<>();
  private final List<Path> libraries = new ArrayList<>();
  private final List<Path> modules = new ArrayList<>();
  private JvmOptions options = OPTIONS;

  private Distribution(Jars jars) {
    this.jars = jars;
  }

  /** Takes the folder to fill and Tarn's version. */
  static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    var store = new Store(folder.resolve("lib"));
    var distribution = new Distribution(new Jars(store, arguments[1]));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (Files.exists(Path.of(entry))) {
        distribution.add(Path.of(entry));
      }
    }
    distribution.options(store).write(folder.resolve("java.args"));
    store.sweep(Store.beforeEveryJvm());
  }

  private void add(Path entry) throws IOException {
    String name = entry.getFileName().toString();
    if (name.startsWith("duckdb_jdbc-")) {
      // The driver looks beside its jar for a library that is not inside it.
      libraries.add(jars.addUnpacked(entry, file -> file.startsWith("libduckdb"), duckDbLibrary()));
    } else if (name.startsWith("sqlite-jdbc-")) {
      String library =
          LibraryLoaderUtil.getNativeLibResourcePath().substring(1)
              + "/"
              + LibraryLoaderUtil.getNativeLibName();
      Path jar = jars.addUnpacked(entry, file -> file.startsWith("org/sqlite/native/"), library);
      libraries.add(jar);
      options = options.with("-Dorg.sqlite.lib.path=" + jar.getParent());
    } else if (name.startsWith("javafx-")) {
      // Each JavaFX module comes as an empty jar and one for the platform.
      if (name.matches(".*-(linux|mac|win).*")) {
        javaFx.add(jars.add(entry));
      }
    } else if (Files.isDirectory(entry) || name.startsWith("tarn-")) {
      modules.add(jars.add(entry));
    } else if (!name.matches(ONLY_FOR_COMPILERS)) {
      libraries.add(jars.add(entry));
    }
  }

  private static String duckDbLibrary() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String processor = System.getProperty("os.arch");
    return "libduckdb_java.so_%s_%s"
        .formatted(
            system.replaceFirst("^mac.*", "macos").replaceFirst("^windows.*", "windows"),
            processor.replace("aarch64", "arm64").replace("x86_64", "amd64"));
  }

  private JvmOptions options(Store store) {
    JvmOptions common = options.with("--module-path=" + searchPath(javaFx));
    String classPath = "--class-path=" + searchPath(libraries);
    JvmOptions tarn = common.with(classPath + File.pathSeparator + searchPath(modules));
    try {
      return tarn.with(
          "-XX:SharedArchiveFile=" + ClassArchive.in(store, common.with(classPath), tarn));
    } catch (IOException e) {
      System.err.println(
          "tarn: starts will be slower, for want of a class archive: " + e.getMessage());
      return tarn;
    }
  }

  private static String searchPath(List<Path> entries) {
    return entries.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }
}
