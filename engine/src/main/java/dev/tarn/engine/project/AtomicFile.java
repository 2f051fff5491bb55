package dev.tarn.engine.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces files so that a crash leaves either the old content or the new. */
public final class AtomicFile {
  private static final int MOST_LINKS = 40;

  private AtomicFile() {}

  /**
   * Writes UTF-8 text, making the folder if need be. A file keeps its permissions, a read-only one
   * is refused, and a symbolic link stays one: its target is replaced.
   */
  public static void write(Path file, String text) {
    try {
      replace(target(file.toAbsolutePath()), UTF_8.newEncoder().encode(CharBuffer.wrap(text)));
    } catch (IOException e) {
      throw TarnException.cannot("write " + file, e);
    }
  }

  /** As above, for bytes. */
  public static void write(Path file, byte[] bytes) {
    try {
      replace(target(file.toAbsolutePath()), ByteBuffer.wrap(bytes));
    } catch (IOException e) {
      throw TarnException.cannot("write " + file, e);
    }
  }

  private static void replace(Path file, ByteBuffer content) throws IOException {
    Path folder = Files.createDirectories(Objects.requireNonNull(file.getParent()));
    boolean exists = Files.exists(file);
    if (exists && !Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    boolean posix = file.getFileSystem().supportedFileAttributeViews().contains("posix");
    Path draft =
        folder.resolve("." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    try {
      try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
        if (exists && posix) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
        }
        while (content.hasRemaining()) {
          channel.write(content);
        }
        channel.force(true);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    // The new name is durable once its folder is. Windows cannot open a folder to flush it.
    if (posix) {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }

  /** Unlike {@link Path#toRealPath}, this follows a link whose target does not exist yet. */
  private static Path target(Path file) throws IOException {
    Path target = file;
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MOST_LINKS) {
        throw new FileSystemException(null, null, "its symbolic links form a loop");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }
}
