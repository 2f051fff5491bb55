package dev.tarn.engine.node;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;

/**
 * A file that is written under another name beside its place, and then moved there.
 *
 * @param name what messages call it
 * @param shown its real path, from the project's folder if it lies inside
 */
public record FileSink(Path file, String name, String shown, Export export) implements Sink {
  private static final List<String> RESERVED =
      List.of("lake", ".tarn", ".git", "pipelines", "tarn.yaml");

  /**
   * The real path of a file that may be made or replaced.
   *
   * @throws TarnException if it is not an ordinary file, or belongs to the project itself
   */
  public static Path replaceable(Path project, Path path, String name) {
    try {
      Path file = real(path);
      if (Files.isDirectory(file) || name.endsWith("/")) {
        throw TarnException.invalid(name + " is a folder. Give the name of a file in it.");
      }
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw TarnException.invalid(name + " is not an ordinary file, so it cannot be replaced.");
      }
      for (String reserved : RESERVED) {
        // Case is ignored because some file systems ignore it.
        if (Path.of(Sql.fold(file.toString()))
            .startsWith(Sql.fold(real(project.resolve(reserved)).toString()))) {
          throw TarnException.invalid(
              "Cannot write %s: %s belongs to the project itself. Choose another place, such as out/."
                  .formatted(name, reserved));
        }
      }
      return file;
    } catch (IOException e) {
      throw TarnException.cannot("write " + name, e);
    }
  }

  /** The path with links followed, as far as it exists. */
  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    return parent == null || Files.exists(path)
        ? path.toRealPath()
        : real(parent).resolve(path.getFileName());
  }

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
