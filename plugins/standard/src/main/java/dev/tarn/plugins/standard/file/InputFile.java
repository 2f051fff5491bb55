package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Source;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * A file to read, as it was when it was found. It equals a later look only if it has not changed.
 *
 * @param name what messages call it: its path from the project's folder, with forward slashes
 */
record InputFile(Path path, String name, long size, FileTime modified) {
  private static final long PIECE = 1 << 25;

  static InputFile of(Path path, String name) {
    return find(path, name)
        .orElseThrow(() -> TarnException.cannot("read " + name, new NoSuchFileException(name)));
  }

  /** The file as it is now; empty if there is none. */
  static Optional<InputFile> find(Path path, String name) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      return Optional.of(
              new InputFile(path, name, attributes.size(), attributes.lastModifiedTime()))
          .filter(_ -> attributes.isRegularFile());
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw TarnException.cannot("read " + name, e);
    }
  }

  Compression compression() {
    return Compression.of(name);
  }

  /** Whether one of DuckDB's messages is about this file. */
  boolean isNamedIn(String message) {
    return message.contains(String.valueOf(path.getFileName()));
  }

  boolean hasChanged() {
    return !equals(of(path, name));
  }

  /** The file's text, unpacked and without a byte-order mark. */
  BufferedReader open(Charset encoding) throws IOException {
    InputStream bytes = Files.newInputStream(path);
    try {
      BufferedReader text =
          new BufferedReader(
              new InputStreamReader(compression().unpack(bytes), encoding.newDecoder()));
      text.mark(1);
      if (text.read() != '\uFEFF') {
        text.reset();
      }
      return text;
    } catch (IOException | RuntimeException e) {
      bytes.close();
      throw e;
    }
  }

  /** Some of the file's bytes; fewer if it ends before them. */
  byte[] bytes(long from, int length) {
    try (InputStream bytes = Files.newInputStream(path)) {
      return bytes.skip(from) == from ? bytes.readNBytes(length) : new byte[0];
    } catch (IOException e) {
      throw TarnException.cannot("read " + name, e);
    }
  }

  /** Unpacks the file to its end, and returns how many bytes that gives. */
  long unpack(Cancellation cancellation) throws IOException {
    try (InputStream packed = Files.newInputStream(path);
        InputStream bytes = compression().unpack(packed)) {
      byte[] buffer = new byte[1 << 16];
      long length = 0;
      for (int read; (read = bytes.read(buffer)) >= 0; length += read) {
        cancellation.check();
      }
      return length;
    }
  }

  /** A DuckDB list of the files' paths. */
  static String sql(List<InputFile> files) {
    return files.stream().map(file -> Sql.file(file.path)).collect(joining(", ", "[", "]"));
  }

  static Source.Content content(List<InputFile> files, boolean glob, Cancellation cancellation) {
    Map<String, String> digests = new LinkedHashMap<>();
    for (InputFile file : files) {
      digests.put(file.name, file.digest(cancellation));
    }
    return new Source.Content(digests, glob);
  }

  /** A hash of the checksums of its pieces, which are taken in parallel. */
  private String digest(Cancellation cancellation) {
    try (FileChannel channel = FileChannel.open(path)) {
      String sums =
          IntStream.rangeClosed(0, Math.toIntExact(channel.size() / PIECE))
              .parallel()
              .mapToObj(piece -> checksum(channel, piece * PIECE, cancellation))
              .collect(joining(" "));
      return UUID.nameUUIDFromBytes(sums.getBytes(UTF_8)).toString().replace("-", "").substring(12);
    } catch (IOException e) {
      throw TarnException.cannot("read " + name, e);
    }
  }

  /**
   * A piece's end and two CRCs. Their polynomials share no factor, so together they are a 64-bit
   * check, and processors compute them about as fast as they can copy.
   */
  private String checksum(FileChannel channel, long start, Cancellation cancellation) {
    cancellation.check();
    CRC32 first = new CRC32();
    CRC32C second = new CRC32C();
    ByteBuffer buffer = ByteBuffer.allocateDirect(Math.clamp(size, 1, 1 << 17));
    long position = start;
    try {
      while (channel.read(
              buffer.clear().limit((int) Math.min(buffer.capacity(), start + PIECE - position)),
              position)
          > 0) {
        position += buffer.position();
        first.update(buffer.flip());
        second.update(buffer.rewind());
      }
    } catch (IOException e) {
      throw TarnException.cannot("read " + name, e);
    }
    return position + ":" + first.getValue() + ":" + second.getValue();
  }
}
