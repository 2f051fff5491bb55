package dev.tarn.engine.stream.window;

import dev.tarn.engine.flow.Micros;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One key's window, [start, end). A <em>point</em> is one that never fires: it holds the rows of
 * one instant for as long as a new sliding window may need them.
 */
final class Window {
  /** An order that is the same however the steps are cut. */
  static final Comparator<Window> ORDER =
      (a, b) -> {
        int order = a.end != b.end ? Long.compare(a.end, b.end) : Long.compare(a.first, b.first);
        return order != 0 ? order : a.key.toString().compareTo(b.key.toString());
      };

  final Key key;
  final boolean isPoint;
  long start;
  long end;
  Content content;

  /** When its first row arrived, counted in places. */
  long first;

  /** How many rows it has that no pane had. */
  long waiting;

  /** The processing time at which those fire. */
  long timer = Micros.END;

  /** How many panes it has had. */
  long panes;

  /** The panes that its next one withdraws. */
  List<Pane> standing = List.of();

  /** The time that the output's watermark must not pass until it has fired on time. */
  long hold = Micros.END;

  /** For a sliding window, how many of its rows are at its last instant. */
  long anchors;

  /** For a session whose rows can be withdrawn, its rows by their time. */
  @Nullable NavigableMap<Long, Content> instants;

  /** The watermark for which it is on the agenda. */
  long deadline = Micros.END;

  /** What the last checkpoint knows it by; 0 if it is not in that. */
  long id;

  boolean isChanged = true;

  /** Whether it has left memory: merged, expired or put on disk. */
  boolean isGone;

  Window(Key key, boolean isPoint, long start, long end, Content content) {
    this.key = key;
    this.isPoint = isPoint;
    this.start = start;
    this.end = end;
    this.content = content;
  }

  NavigableMap<Long, Content> instants() {
    if (instants == null) {
      instants = new TreeMap<>();
    }
    return instants;
  }

  /** All that outlasts a run, but the key, as ASCII. Its form is part of the stored format. */
  byte[] encode() {
    Longs out = new Longs().add(isPoint ? 1 : 0).add(start).add(end);
    content.write(out);
    out.add(first).add(waiting).add(timer).add(panes).add(hold).add(anchors).add(standing.size());
    for (Pane pane : standing) {
      pane.content()
          .write(out.add(pane.start()).add(pane.end()).add(pane.time()).add(pane.number()));
    }
    out.add(instants == null ? 0 : instants.size());
    if (instants != null) {
      instants.forEach((time, rows) -> rows.write(out.add(time)));
    }
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * out.size());
    out.stream().forEach(bytes::putLong);
    return Base64.getEncoder().encode(bytes.array());
  }

  static Window decode(Key key, String text, Function<LongBuffer, Content> contents) {
    LongBuffer in = ByteBuffer.wrap(Base64.getDecoder().decode(text)).asLongBuffer();
    Window window = new Window(key, in.get() == 1, in.get(), in.get(), contents.apply(in));
    window.first = in.get();
    window.waiting = in.get();
    window.timer = in.get();
    window.panes = in.get();
    window.hold = in.get();
    window.anchors = in.get();
    window.standing =
        Stream.generate(
                () -> new Pane(key, in.get(), in.get(), in.get(), in.get(), contents.apply(in)))
            .limit(in.get())
            .toList();
    for (long left = in.get(); left > 0; left--) {
      window.instants().put(in.get(), contents.apply(in));
    }
    return window;
  }
}
