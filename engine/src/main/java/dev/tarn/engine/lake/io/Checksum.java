package dev.tarn.engine.lake.io;

import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * The checksum in the name of each Parquet file that Tarn writes. DuckDB's pages have none, and a
 * manifest has no place for one. A name is kept by every engine and by every copy.
 */
public final class Checksum {
  private static final Pattern ENDING = Pattern.compile("\\.crc([0-9a-f]{8})-(\\d+)\\.parquet$");
  private static final int BUFFER_BYTES = 1 << 16;

  private Checksum() {}

  /** How the name of a file with these bytes ends: its CRC-32C, its size and its format. */
  public static String ending(Path file) {
    try {
      return ".crc" + of(file) + "-" + Files.size(file) + ".parquet";
    } catch (IOException e) {
      throw TarnException.cannot("read " + file, e);
    }
  }

  /**
   * Throws, naming the file, if its bytes are not those that it was named for. One of another size
   * is passed over, since Iceberg's tools rewrite delete files under their old names.
   */
  public static void verify(Path file) {
    Matcher name = ENDING.matcher(file.toString());
    try {
      if (name.find()
          && name.group(2).equals(Long.toString(Files.size(file)))
          && !name.group(1).equals(of(file))) {
        throw new IOException("its bytes no longer have the checksum in its name");
      }
    } catch (IOException e) {
      throw Damage.of(file, e);
    }
  }

  /** A file's CRC-32C, in hexadecimal. */
  public static String of(Path file) throws IOException {
    CRC32C sum = new CRC32C();
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer buffer = ByteBuffer.allocate(Math.clamp(channel.size(), 1, BUFFER_BYTES));
      while (channel.read(buffer.clear()) >= 0) {
        sum.update(buffer.flip());
      }
    }
    return HexFormat.of().toHexDigits((int) sum.getValue());
  }
}
