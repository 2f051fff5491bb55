package dev.tarn.plugins.standard.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.node.Sink;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/**
 * A file that is written under another name beside its place, and then moved there.
 *
 * @param name what messages call it
 * @param shown its real path, from the project's folder if it lies inside
 */
record FileSink(Path file, String name, String shown, Export export) implements Sink {
  @Override
  public String target() {
    return shown;
  }

  @Override
  public Writer open(Session session) {
    return new Replacement(session);
  }

  private final class Replacement implements Writer {
    private final Session session;
    private final Path folder = requireNonNull(file.getParent());
    private final Path draft;

    /** The draft lies in the nearest folder that exists, so that a failed run makes none. */
    Replacement(Session session) {
      this.session = session;
      Path existing = folder;
      while (!Files.exists(existing)) {
        existing = requireNonNull(existing.getParent());
      }
      draft = existing.resolve(".tarn-" + UUID.randomUUID() + ".tmp");
    }

    @Override
    public long write(String query) {
      try {
        if (Files.exists(file) && !Files.isWritable(file)) {
          throw new AccessDeniedException(name);
        }
        Files.createFile(draft);
        if (Files.exists(file)
            && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
        }
      } catch (IOException e) {
        throw TarnException.cannot("write " + name, e);
      }
      return session.number(export.statement(query, draft));
    }

    @Override
    public void publish() {
      try {
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
        Files.createDirectories(folder);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw TarnException.cannot("write " + name, e);
      }
    }

    @Override
    public void close() {
      try {
        if (Files.exists(draft)) {
          Files.delete(draft);
        }
      } catch (IOException e) {
        throw TarnException.cannot("remove " + draft, e);
      }
    }
  }
}
