package dev.tarn.engine.workspace;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's two DuckDB databases, each started on first use. */
final class Databases implements AutoCloseable {
  private static final String SPILL = "spill-";
  private static final AtomicInteger OPENED = new AtomicInteger();

  private final Project project;
  private @Nullable Database files;
  private @Nullable Database sealed;
  private boolean closed;

  Databases(Project project) {
    this.project = project;
  }

  synchronized Session files(Cancellation cancellation) {
    checkOpen();
    if (files == null) {
      String name = SPILL + ProcessHandle.current().pid() + "-" + OPENED.incrementAndGet();
      files =
          Database.open(
              project.zone(), project.scratchFolder().resolve(name), project.memoryLimit());
    }
    return files.session(cancellation);
  }

  synchronized Session sealed(Cancellation cancellation) {
    checkOpen();
    if (sealed == null) {
      sealed = Database.sealed(project.zone());
    }
    return sealed.session(cancellation);
  }

  /**
   * A session for work that can outgrow memory. DuckDB makes its spill folder, but not the parent.
   */
  Session spilling(Cancellation cancellation) {
    // A project that cannot be written to can still be read, as long as the work fits in memory.
    if (Files.isWritable(project.folder())) {
      try {
        Files.createDirectories(project.scratchFolder());
      } catch (IOException e) {
        throw TarnException.cannot("make " + project.scratchFolder(), e);
      }
    }
    return files(cancellation);
  }

  /** Removes what processes that were killed had spilled. */
  void sweep() {
    Pattern spill = Pattern.compile(SPILL + "(\\d{1,18})-\\d+");
    try (Stream<Path> entries = Files.list(project.scratchFolder())) {
      for (Path folder : entries.toList()) {
        Matcher name = spill.matcher(folder.getFileName().toString());
        if (name.matches()
            && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
            && !Files.isSymbolicLink(folder)) {
          try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.toList().reversed()) {
              Files.deleteIfExists(path);
            }
          }
        }
      }
    } catch (IOException | UncheckedIOException leftForNextTime) {
      // They only take up space.
    }
  }

  private void checkOpen() {
    if (closed) {
      throw TarnException.cancelled();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    try (Database _ = files;
        Database _ = sealed) {
      files = null;
      sealed = null;
    }
  }
}
