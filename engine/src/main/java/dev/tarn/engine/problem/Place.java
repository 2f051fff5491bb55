package dev.tarn.engine.problem;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where in a pipeline a problem lies. */
public sealed interface Place {
  /** A line and column of the file, both counted from 1, that belongs to no node. */
  record InFile(int line, int column) implements Place {}

  /**
   * A node, or something inside it.
   *
   * @param path empty for the node as a whole; else a key of the node ({@code type}, {@code from}
   *     or a setting), followed by a map key or a list index (from 0) for each level below it
   * @param span the characters at fault within the text of that value, where they are known
   */
  record InNode(String node, List<String> path, Optional<Span> span) implements Place {
    public InNode {
      path = List.copyOf(path);
    }

    /** The same place, one level deeper. */
    public InNode child(String key) {
      return new InNode(
          node, Stream.concat(path.stream(), Stream.of(key)).toList(), Optional.empty());
    }

    public InNode at(Span span) {
      return new InNode(node, path, Optional.of(span));
    }
  }

  static InNode of(String node, String... path) {
    return new InNode(node, List.of(path), Optional.empty());
  }
}
