package dev.tarn.plugins.standard.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds out whether delimited files hold only plain rows. Doing that first, on their bytes and on
 * all cores, costs a fraction of checking each value in SQL.
 */
final class Proofreader {
  private static final int WINDOW = 1 << 18;
  private static final long PIECE = 1 << 23;

  private final FileChannel channel;
  private final long size;
  private final PlainCells cells;
  private final int window;

  /** Plain rows from {@code start} up to {@code end}, or an end of {@code NOT_PLAIN}. */
  private record Stretch(long start, long end) {}

  private Proofreader(FileChannel channel, PlainCells cells, int window) throws IOException {
    this.channel = channel;
    this.size = channel.size();
    this.cells = cells;
    this.window = (int) Math.min(window, size + 1);
  }

  static boolean isPlain(TextInput input, Findings findings, Cancellation cancellation) {
    if (!input.missing().isEmpty()) {
      return false;
    }
    Map<String, Reading> readings = new HashMap<>();
    findings.fields().forEach(field -> readings.put(field.key(), field.reading()));
    for (int i = 0; i < input.files().size(); i++) {
      InputFile file = input.files().get(i);
      CsvLayout layout = findings.layouts().get(i);
      List<Reading> columns =
          layout.names().stream()
              .map(name -> readings.getOrDefault(input.key(name), Reading.Undecided.UNSEEN))
              .toList();
      if (file.compression() != Compression.NONE
          || !isPlain(file, layout, columns, PIECE, WINDOW, cancellation)) {
        return false;
      }
    }
    return true;
  }

  /** A row longer than {@code window} bytes is not plain. */
  static boolean isPlain(
      InputFile file,
      CsvLayout layout,
      List<Reading> columns,
      long piece,
      int window,
      Cancellation cancellation) {
    if (columns.isEmpty()
        || layout.skip() > 0
        || ":-.T0123456789".indexOf(layout.delimiter()) >= 0) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(file.path())) {
      ByteBuffer head = ByteBuffer.allocate(Integer.BYTES);
      channel.read(head, 0);
      long start = head.getInt(0) >>> 8 == 0xEFBBBF ? 3 : 0;
      if (layout.header()) {
        PlainCells names =
            new PlainCells(layout, Collections.nCopies(columns.size(), new Reading.Text()));
        start = new Proofreader(channel, names, window).rows(start, start + 1);
      }
      return start >= 0
          && new Proofreader(channel, new PlainCells(layout, columns), window)
              .isPlain(start, piece, cancellation);
    } catch (IOException e) {
      throw TarnException.cannot("read " + file.name(), e);
    } catch (UncheckedIOException e) {
      throw TarnException.cannot("read " + file.name(), requireNonNull(e.getCause()));
    }
  }

  /**
   * Each piece guesses that its first line starts a row. Where the piece before it ends elsewhere,
   * that line was inside quotes, and the piece is read again from the right place.
   */
  private boolean isPlain(long start, long piece, Cancellation cancellation) {
    List<Stretch> guesses =
        LongStream.range(0, Math.ceilDiv(size - start, piece))
            .parallel()
            .mapToObj(
                index -> {
                  cancellation.check();
                  long from = index == 0 ? start : lineFrom(start + index * piece);
                  return new Stretch(from, rows(from, start + (index + 1) * piece));
                })
            .toList();
    long position = start;
    for (int index = 0; index < guesses.size() && position >= 0; index++) {
      cancellation.check();
      Stretch guess = guesses.get(index);
      position =
          guess.start() == position ? guess.end() : rows(position, start + (index + 1) * piece);
    }
    return position >= 0;
  }

  /** Where the first line at or after {@code position} starts, if that is near. */
  private long lineFrom(long position) {
    byte[] bytes = new byte[Math.min(window, 1 << 14)];
    int length = read(bytes, bytes.length, position - 1);
    return position
        + IntStream.range(0, length).filter(i -> bytes[i] == '\n').findFirst().orElse(0);
  }

  /** Reads the rows that start from {@code from} and before {@code stop}, and returns their end. */
  private long rows(long from, long stop) {
    byte[] bytes = new byte[window + 1 + PlainCells.LOOK_AHEAD];
    long position = from;
    while (position < Math.min(stop, size)) {
      int end = read(bytes, window, position);
      if (position + end >= size && end > 0 && bytes[end - 1] != '\n') {
        bytes[end++] = '\n';
      }
      while (end > 0 && bytes[end - 1] != '\n') {
        end--;
      }
      int done = plainRows(bytes, (int) Math.min(end, stop - position), end);
      if (done <= 0) {
        return PlainCells.NOT_PLAIN;
      }
      position += done;
    }
    return position;
  }

  private int plainRows(byte[] bytes, int stop, int end) {
    int at = 0;
    while (at < stop) {
      int next = cells.row(bytes, at, end);
      if (next < 0) {
        return next == PlainCells.UNFINISHED ? at : next;
      }
      at = next;
    }
    return at;
  }

  private int read(byte[] bytes, int length, long position) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
    try {
      while (buffer.hasRemaining() && channel.read(buffer, position + buffer.position()) > 0) {
        // A read may give fewer bytes than there are.
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return buffer.position();
  }
}
