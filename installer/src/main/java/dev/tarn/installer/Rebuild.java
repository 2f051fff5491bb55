package dev.tarn.installer;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Builds a checkout if its sources differ from those of the last build. The launchers run this file
 * from source, before anything is built, so it uses nothing but the JDK.
 */
final class Rebuild {
  private static final List<String> SOURCES =
      List.of(
          "pom.xml",
          ".mvn",
          "engine",
          "plugins",
          "visualizer",
          "sample-projects",
          "app",
          "installer");

  private final Path checkout;
  private final Path output;

  private Rebuild(Path checkout) {
    this.checkout = checkout;
    this.output = checkout.resolve("installer/target/quick");
  }

  /** Takes the checkout's folder, and a line that changes when the checkout or the JDK moves. */
  static void main(String[] arguments) throws InterruptedException {
    try {
      System.exit(new Rebuild(Path.of(arguments[0])).run(arguments[1]) ? 0 : 1);
    } catch (IOException e) {
      System.err.println("tarn: cannot build. Is the checkout whole, and yours to write to? " + e);
      System.exit(1);
    }
  }

  private boolean run(String setting) throws IOException, InterruptedException {
    Files.createDirectories(output);
    try (FileChannel lock = FileChannel.open(output.resolve("lock"), CREATE, WRITE)) {
      if (lock.tryLock() == null) {
        System.err.println("tarn: waiting for another build of this checkout");
        lock.lock();
      }
      return buildUntilCurrent(setting);
    }
  }

  private boolean buildUntilCurrent(String setting) throws IOException, InterruptedException {
    Path stamp = output.resolve("dist/stamp");
    Path sources = output.resolve("dist/sources");
    while (true) {
      // Written before the sources are looked at, so that any later edit is newer than the stamp.
      Path nextStamp =
          Files.writeString(output.resolve("stamp"), setting + "\n", System.out.charset());
      String found = setting + "\n" + describeSources();
      if (Files.exists(sources) && Files.readString(sources).equals(found)) {
        Files.move(nextStamp, stamp, ATOMIC_MOVE);
        return true;
      }
      Files.deleteIfExists(stamp);
      Files.deleteIfExists(sources);
      if (!runMaven()) {
        return false;
      }
      Files.writeString(sources, found);
    }
  }

  private String describeSources() {
    var lines = new TreeSet<String>();
    SOURCES.forEach(name -> describe(checkout.resolve(name).toFile(), lines));
    return String.join("\n", lines);
  }

  private static void describe(File file, Set<String> lines) {
    File[] children = file.listFiles();
    if (children == null) {
      lines.add(file + " " + file.length() + " " + file.lastModified());
      return;
    }
    boolean module = new File(file, "pom.xml").exists();
    for (File child : children) {
      boolean built = module && child.getName().equals("target");
      if (!built && !child.toPath().endsWith("src/test")) {
        describe(child, lines);
      }
    }
  }

  private boolean runMaven() throws IOException, InterruptedException {
    System.err.println("tarn: building (the first build also downloads Maven and the libraries)");
    String wrapper = File.separatorChar == '/' ? "mvnw" : "mvnw.cmd";
    var maven =
        new ProcessBuilder(
                checkout.resolve(wrapper).toString(), "-B", "-q", "-Dquick", "process-classes")
            .directory(checkout.toFile())
            .redirectErrorStream(true);
    maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = maven.start();
    // Maven must not outlive the lock.
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    process.getOutputStream().close();
    process.getInputStream().transferTo(System.err);
    if (process.waitFor() != 0) {
      System.err.println("tarn: the build failed, for the reason above");
      return false;
    }
    return true;
  }
}
