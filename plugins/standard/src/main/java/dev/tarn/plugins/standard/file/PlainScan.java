package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.ColumnBatch;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads files of {@link PlainRows} in pieces, on all cores, a little ahead of whoever takes them. A
 * piece guesses that its first line starts a row. Where the piece before it ends elsewhere, that
 * line was inside quotes, and the piece is read again from the right place.
 */
final class PlainScan {
  /** How many bytes a piece's rows start in. A row may run on for an eighth as many. */
  static final int PIECE = 1 << 21;

  private static final int AHEAD = Math.min(16, Runtime.getRuntime().availableProcessors() + 1);
  private static final long UNKNOWN = -1;

  private final CsvLayout layout;
  private final List<Reading> readings;
  private final int pieceBytes;
  private final List<Piece> pieces = new ArrayList<>();
  private final Deque<CompletableFuture<Worker>> ahead = new ArrayDeque<>();
  private @Nullable Worker lent;
  private int taken;
  private volatile boolean gaveUp;
  private long position;

  private record Piece(InputFile file, long start) {}

  /** {@code readings} has one for each of the layout's columns. */
  PlainScan(List<InputFile> files, CsvLayout layout, List<Reading> readings, int pieceBytes) {
    this.layout = layout;
    this.readings = readings;
    this.pieceBytes = pieceBytes;
    for (InputFile file : files) {
      for (long start = 0; start < file.size(); start += pieceBytes) {
        pieces.add(new Piece(file, start));
      }
    }
  }

  /** Whether files like this can be plain at all. */
  static boolean suits(InputFile file, CsvLayout layout) {
    return file.compression() == Compression.NONE && layout.skip() == 0 && PlainRows.suits(layout);
  }

  /** The next rows, good until the next call. Throws at a row that is not plain. */
  Optional<ColumnBatch> next() {
    while (taken < pieces.size()) {
      while (ahead.size() < AHEAD && taken + ahead.size() < pieces.size()) {
        Piece piece = pieces.get(taken + ahead.size());
        Worker free = lent == null ? new Worker() : lent;
        lent = null;
        ahead.add(
            CompletableFuture.supplyAsync(
                () -> free.read(piece, UNKNOWN), Thread::startVirtualThread));
      }
      Piece piece = pieces.get(taken);
      Worker worker = ahead.remove().join();
      if (piece.start() > 0 && worker.start != position) {
        worker.read(piece, position);
      }
      if (worker.end == UNKNOWN) {
        gaveUp = true;
        throw TarnException.failed(piece.file().name() + " needs a closer look.");
      }
      position = worker.end;
      lent = worker;
      taken++;
      if (worker.rows.batch().rows() > 0) {
        return Optional.of(worker.rows.batch());
      }
    }
    return Optional.empty();
  }

  /** Whether {@link #next} has met what it cannot read. */
  boolean gaveUp() {
    return gaveUp;
  }

  /** A buffer and a batch, used for one piece after another. */
  private final class Worker {
    private final int length = pieceBytes + Math.max(256, pieceBytes / 8);
    private final byte[] bytes = new byte[length + 1 + PlainReader.LOOK_AHEAD];
    private final PlainRows rows = new PlainRows(layout, readings);
    private long start;
    private long end;

    /** Reads the rows that start in a piece, from {@code known} or else from its first line. */
    Worker read(Piece piece, long known) {
      long offset = Math.max(0, piece.start() - 1);
      int filled = fill(piece.file(), offset);
      int stop = (int) (Math.min(piece.start() + pieceBytes, piece.file().size()) - offset);
      int first =
          piece.start() == 0
              ? afterHeader(filled)
              : known == UNKNOWN ? afterLine(filled) : (int) (known - offset);
      int last =
          filled < 0 || first < 0 ? PlainReader.NOT_PLAIN : rows.read(bytes, first, stop, filled);
      start = offset + first;
      end = last >= 0 && EightBytes.isUtf8(bytes, first, last) ? offset + last : UNKNOWN;
      return this;
    }

    /** Returns the position after the last line end; a file's last line is given one. */
    private int fill(InputFile file, long offset) {
      ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, (int) Math.min(length, file.size() - offset));
      try (FileChannel channel = FileChannel.open(file.path())) {
        while (buffer.hasRemaining()) {
          if (channel.read(buffer, offset + buffer.position()) < 0) {
            return PlainReader.NOT_PLAIN;
          }
        }
      } catch (IOException nextReaderWillSay) {
        return PlainReader.NOT_PLAIN;
      }
      int filled = buffer.position();
      if (offset + filled == file.size() && bytes[filled - 1] != '\n') {
        bytes[filled++] = '\n';
      }
      while (filled > 0 && bytes[filled - 1] != '\n') {
        filled--;
      }
      return filled;
    }

    private int afterHeader(int filled) {
      int first = (EightBytes.at(bytes, 0) & 0xFFFFFF) == 0xBFBBEF ? 3 : 0;
      return layout.header()
          ? new PlainRows(layout, Collections.nCopies(readings.size(), new Reading.Text()))
              .read(bytes, first, first + 1, filled)
          : first;
    }

    private int afterLine(int filled) {
      return IntStream.range(0, filled).filter(at -> bytes[at] == '\n').findFirst().orElse(filled)
          + 1;
    }
  }
}
