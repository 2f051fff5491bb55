package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.engine.problem.TarnException;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The pieces of a file of lines, up to the size that it was seen with. A large one is read on
 * another thread, ahead of whoever takes them.
 */
final class LinePieces implements Pieces {
  private static final int PIECE = 1 << 20;
  private static final int LONGEST_PIECE = 1 << 26;
  private static final int FIRST_HEAD = 1 << 14;

  private final TextInput input;
  private final InputFile file;
  private final boolean isComplete;
  private final Supplier<Piece> blanks;
  private final int mostAhead;
  private final FileChannel channel;
  private final LineEnds ends;
  private final @Nullable CsvLayout layout;
  private final Deque<CompletableFuture<Stretch>> ahead = new ArrayDeque<>();
  private int head;
  private Stretch current;
  private long lines;
  private volatile boolean isClosed;

  /**
   * A piece, and where it lies.
   *
   * @param base the place in the file of the piece's first byte
   * @param end the place after its last
   * @param lines how many come before its end
   * @param openQuote as in {@link Mark}, at its end
   */
  private record Stretch(
      @Nullable Piece piece, long base, long end, long lines, long openQuote, Piece.Next next) {}

  /**
   * Opens the one file of {@code input}.
   *
   * @param mostAhead how many pieces may be read before they are asked for
   */
  LinePieces(
      TextInput input, Mark mark, boolean isComplete, Supplier<Piece> blanks, int mostAhead) {
    this.input = input;
    this.file = input.files().getFirst();
    this.isComplete = isComplete;
    this.blanks = blanks;
    this.mostAhead = mostAhead;
    this.ends =
        new LineEnds(
            input.encoding(), input.encoding().equals(UTF_8) ? new byte[0] : file.bytes(0, 2));
    this.head = mark.head();
    this.layout = input.format().isDelimited() ? findLayout(mark.offset() == 0) : null;
    this.lines = mark.passed();
    this.current = new Stretch(null, 0, mark.offset(), lines, mark.openQuote(), Piece.Next.MORE);
    this.channel = input.reading(file, () -> FileChannel.open(file.path()));
  }

  /** Goes by whole lines only, and by the same ones whenever the file is opened again. */
  private CsvLayout findLayout(boolean isNew) {
    byte[] start = isNew ? findHead() : file.bytes(0, head);
    head = start.length;
    try {
      return layoutOf(start);
    } catch (TarnException e) {
      if (isComplete || !isNew) {
        throw e;
      }
      // A quote in the first line may yet be closed.
      return layoutOf(new byte[0]);
    }
  }

  private CsvLayout layoutOf(byte[] start) {
    int from = LineParser.afterMark(start, start.length, ends);
    return input.reading(
        file,
        () ->
            CsvLayout.find(
                file.name(),
                LineParser.text(start, from, start.length, ends),
                input.format(),
                input.overrides()));
  }

  private byte[] findHead() {
    long wanted = input.overrides().skip().orElse(0L) + CsvLayout.HEAD_LINES;
    for (int most = FIRST_HEAD; ; most *= 4) {
      byte[] read = file.bytes(0, (int) Math.min(most, file.size()));
      byte[] bytes = Arrays.copyOf(read, read.length + Long.BYTES);
      boolean isAll = most >= file.size();
      if (isAll || most >= LONGEST_PIECE || ends.count(bytes, 0, read.length) > wanted) {
        return isAll && isComplete
            ? read
            : Arrays.copyOf(read, ends.afterLast(read, 0, read.length));
      }
    }
  }

  @Override
  public Piece next() {
    lines = current.lines();
    try {
      current = ahead.isEmpty() ? read(current) : ahead.remove().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof TarnException cause ? cause : e;
    }
    long left = current.next() == Piece.Next.MORE ? (file.size() - current.end()) / PIECE + 1 : 0;
    while (ahead.size() < Math.min(left, mostAhead)) {
      ahead.add(
          (ahead.isEmpty() ? CompletableFuture.completedFuture(current) : ahead.getLast())
              .thenApplyAsync(
                  before -> before.next() == Piece.Next.MORE && !isClosed ? read(before) : before,
                  Thread::startVirtualThread));
    }
    return requireNonNull(current.piece());
  }

  /** Reads on from a stretch, with the character before, which tells whether its line had ended. */
  private Stretch read(Stretch before) {
    Piece piece = blanks.get();
    int start = before.end() == 0 ? 0 : ends.width();
    long base = before.end() - start;
    for (int most = PIECE; most <= LONGEST_PIECE; most *= 2) {
      int length = (int) Math.min(most, file.size() - base);
      boolean isLast = base + length == file.size();
      byte[] bytes = piece.clear(length);
      input.reading(file, () -> fill(ByteBuffer.wrap(bytes, 0, length), base));
      if (start > 0 && length >= 2 * start && !ends.isEnd(bytes, 0) && !ends.isEnd(bytes, start)) {
        throw grown(before.lines() + 1, "it was taken without a line end");
      }
      boolean takesAll = isLast && isComplete;
      int limit = takesAll ? length : ends.afterLast(bytes, start, length);
      LineParser parser = new LineParser(input, layout, ends, piece, start, before.lines());
      input.reading(file, () -> parser.parse(limit, takesAll));
      long openQuote = stillOpen(before.openQuote(), bytes, start, limit);
      // Until there is a row, the file may be no more than a title or a header of any kind.
      boolean isBare = base == 0 && start == 0 && piece.entries() == 0;
      int end =
          isBare && (isLast || piece.isSurprised() || parser.end() < limit) ? 0 : parser.end();
      if (isLast || piece.isSurprised() || end > start) {
        Piece.Next next =
            !isLast
                ? Piece.Next.MORE
                : parser.end() == length ? Piece.Next.END : Piece.Next.MID_LINE;
        return new Stretch(
            piece,
            base,
            base + end,
            end == 0 ? 0 : parser.lines(),
            Math.max(openQuote, parser.openQuote()),
            piece.isSurprised() ? Piece.Next.SURPRISE : next);
      }
    }
    throw TarnException.failed(
        "%s, line %s is longer than 64 MB, which is the most that can be read."
            .formatted(file.name(), before.lines() + 1));
  }

  private ByteBuffer fill(ByteBuffer buffer, long base) throws IOException {
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, base + buffer.position()) < 0) {
        throw new EOFException("it was cut short while it was read");
      }
    }
    return buffer;
  }

  /** Fails if new text closes a quote that was rejected for being open. */
  private long stillOpen(long line, byte[] bytes, int from, int to) {
    if (line == 0 || layout == null) {
      return 0;
    }
    String text = '"' + new String(bytes, from, to - from, ends.encoding());
    CsvParser parser = new CsvParser(new StringReader(text), layout.delimiter(), layout.quotes());
    input.reading(file, parser::next);
    if (!parser.isBroken()) {
      throw grown(line, "it was rejected for a quote that was not closed");
    }
    return parser.isUnclosed() ? line : 0;
  }

  private TarnException grown(long line, String when) {
    return TarnException.failed(
        ("%s, line %s has grown since %s, so it was read wrongly. Have the writer add whole lines,"
                + " and start over with --reset.")
            .formatted(file.name(), line, when));
  }

  @Override
  public Piece.Next after() {
    return current.next();
  }

  @Override
  public Optional<CsvLayout> layout() {
    return Optional.ofNullable(layout);
  }

  @Override
  public Mark pass(int entries, Trail trail) {
    Piece piece = requireNonNull(current.piece());
    boolean isAll = entries == piece.entries();
    int from = (int) (trail.offset() - current.base());
    int to = isAll ? (int) (current.end() - current.base()) : piece.end(entries - 1);
    trail.add(piece.bytes(), from, to);
    lines = isAll ? current.lines() : lines + ends.count(piece.bytes(), from, to);
    return Mark.at(trail, lines, head, current.openQuote() <= lines ? current.openQuote() : 0);
  }

  @Override
  public void close() {
    isClosed = true;
    try {
      channel.close();
    } catch (IOException e) {
      throw TarnException.cannot("read " + file.name(), e);
    }
  }
}
