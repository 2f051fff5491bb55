package dev.tarn.engine.pipeline;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Changes a text, which ends in a line break, to say another value. It goes down through block
 * collections, copying the lines of each child that stays the same. What it cannot enter or copy,
 * it writes anew in block style, around the comments that were there.
 */
final class YamlEdit {
  private static final int USUAL_STEP = 2;

  private final YamlText old;
  private final Lines lines;
  private final String text;
  private final PipelineShape shape;
  private final YamlWriter out;
  private final int step;

  /** What each anchor in the new text stands for, so far. */
  private final Map<String, Value> anchors = new HashMap<>();

  /** Where the last copy ended, in the old text and in the new. */
  private int copiedTo = -1;

  private int copiedLength;

  YamlEdit(YamlText old, PipelineShape shape) {
    this.old = old;
    this.lines = old.lines();
    this.text = lines.text();
    this.shape = shape;
    this.out = new YamlWriter(lines.lineBreak());
    this.step =
        old.root()
            .flatMap(root -> root.member("nodes"))
            .map(
                nodes ->
                    lines.indent(nodes.content().span().start())
                        - lines.indent(nodes.span().start()))
            .filter(indent -> indent > USUAL_STEP)
            .orElse(USUAL_STEP);
  }

  String to(Value.Entries wanted) {
    int start = lines.start(0);
    Optional<List<Piece>> pieces =
        old.root()
            .filter(root -> !root.members().isEmpty())
            .flatMap(
                root ->
                    Piece.byLines(
                        lines,
                        root,
                        lines.start(root.members().getFirst().span().start()),
                        text.length()));
    if (pieces.isPresent()) {
      out.copy(text.substring(0, pieces.get().getFirst().start()));
      editChildren(List.of(), pieces.get(), wanted, text.length());
      return out.text();
    }
    out.copy(text.substring(0, start));
    Optional<Piece> root =
        old.root()
            .map(
                yaml ->
                    new Piece(Optional.empty(), yaml, start, yaml.span().start(), text.length()));
    int head = root.map(Piece::head).orElse(text.length());
    out.comments(0, Piece.commentsOutsideScalars(text, start, head));
    writeChildren(List.of(), 0, wanted, root, head);
    return out.text();
  }

  private void editChildren(List<String> path, List<Piece> pieces, Value wanted, int end) {
    int indent = lines.indent(pieces.getFirst().head());
    Piece last = pieces.getLast();
    boolean spaced = last.start() < last.head() && lines.line(last.start()).isBlank();
    int length = out.length();
    for (Pairing.Step next : Pairing.of(pieces, wanted, key -> shape.newKey(path, key))) {
      switch (next) {
        case Pairing.Drop(Piece piece) -> drop(path, indent, piece);
        case Pairing.Write write when write.old().isPresent() -> {
          Piece piece = write.old().get();
          boolean becameFirst = out.length() == length && piece.start() > pieces.getFirst().start();
          gap(becameFirst ? afterBlankLines(piece.start()) : piece.start(), piece.head());
          edit(path, indent, write, piece);
        }
        case Pairing.Write write -> {
          if (spaced && out.length() > length) {
            out.gap(lines.lineBreak());
          }
          write(path, indent, write, 0);
        }
      }
    }
    gap(last.end(), end);
  }

  private void drop(List<String> path, int indent, Piece piece) {
    boolean isNode = PipelineShape.isNodes(path);
    int own = piece.head();
    while (isNode
        && own > piece.start()
        && lines.isComment(own - 1)
        && lines.indent(own - 1) == indent) {
      own = lines.start(own - 1);
    }
    if (afterBlankLines(piece.start()) < own) {
      gap(piece.start(), own);
    }
    if (!isNode) {
      out.comments(indent, piece.comments(text, piece.head(), piece.end()));
    }
  }

  private void edit(List<String> path, int indent, Pairing.Write write, Piece piece) {
    Yaml content = piece.content();
    boolean sameKey = write.key().equals(piece.entry().map(Yaml.Entry::name));
    if (sameKey && write.value().equals(content.value()) && keepsAliases(piece)) {
      copy(piece, indent);
      return;
    }
    List<String> inner = child(path, write);
    int below = lines.next(piece.head());
    Optional<List<Piece>> pieces =
        piece
            .entry()
            .filter(
                entry -> entry.key() instanceof Yaml.Scalar key && key.body() == key.span().start())
            .filter(_ -> hasChildren(write.value()) && isLike(content, write.value()))
            .flatMap(_ -> Piece.byLines(lines, content, below, piece.end()));
    if (pieces.isEmpty()) {
      write(path, indent, write, 0);
      return;
    }
    int colon = text.indexOf(':', piece.entry().orElseThrow().key().span().end());
    out.copy(sameKey ? text.substring(piece.head(), colon + 1) : head(indent, write));
    out.copy(text.substring(colon + 1, below));
    editChildren(inner, pieces.get(), write.value(), piece.end());
    Optional.ofNullable(old.anchors().get(content.span()))
        .ifPresent(anchor -> anchors.put(anchor, write.value()));
  }

  /** Whether its aliases still mean the same. If so, its anchors count as written. */
  private boolean keepsAliases(Piece piece) {
    if (old.anchors().isEmpty()) {
      return true;
    }
    Map<String, Value> own = new HashMap<>();
    for (Yaml part : piece.parts().toList()) {
      String anchor = old.anchors().get(part.span());
      if (part instanceof Yaml.Alias alias) {
        if (!own.containsKey(alias.anchor())
            && !alias.value().equals(anchors.get(alias.anchor()))) {
          return false;
        }
      } else if (anchor != null) {
        own.put(anchor, part.value());
      }
    }
    anchors.putAll(own);
    return true;
  }

  private void copy(Piece piece, int indent) {
    Yaml last = piece.content().last();
    int end = lines.next(piece.content().span().end());
    out.copy(text.substring(piece.head(), end));
    if (last instanceof Yaml.Scalar scalar && scalar.isBlock()) {
      String header = text.substring(scalar.span().start(), scalar.body());
      out.endedInBlock(indent, header.contains("+"));
    }
    copiedTo = end;
    copiedLength = out.length();
    gap(end, piece.end());
  }

  private void gap(int from, int to) {
    if (from == copiedTo && out.length() == copiedLength) {
      out.sameGap(text.substring(from, to));
      copiedTo = to;
      copiedLength = out.length();
    } else {
      out.gap(text.substring(from, to));
    }
  }

  /**
   * Writes a child anew, with its comments from the index {@code from} on. One on its first line
   * stays there.
   */
  private void write(List<String> path, int indent, Pairing.Write write, int from) {
    List<String> inner = child(path, write);
    Value value = write.value();
    boolean isInline = value instanceof Value.Items && PipelineShape.isInline(inner);
    boolean isBlock = hasChildren(value) && !isInline;
    Optional<Piece> entered =
        write
            .old()
            .filter(piece -> isBlock && write.key().isPresent() && isLike(piece.content(), value));
    String beside = "";
    int done = from;
    if (write.old().isPresent()) {
      Piece piece = write.old().get();
      done = Math.max(from, Math.min(piece.end(), lines.end(piece.head())));
      beside =
          piece.comments(text, Math.max(from, piece.head()), done).stream()
              .map(comment -> " " + comment)
              .collect(joining());
      if (entered.isEmpty()) {
        out.comments(indent, piece.comments(text, done, piece.end()));
      }
    }
    String head = head(indent, write);
    if (value instanceof Value.Scalar scalar) {
      out.scalar(head, indent, scalar, beside);
    } else if (!isBlock) {
      out.line(head + " " + inline(value) + beside);
    } else if (write.key().isPresent() || !beside.isEmpty()) {
      out.line(head + beside);
      writeChildren(inner, indent + step, value, entered, done);
    } else {
      int start = out.length();
      writeChildren(inner, indent + USUAL_STEP, value, Optional.empty(), 0);
      out.dashAt(start + indent);
    }
  }

  /** The comments of {@code parent} before the index {@code done} have been written. */
  private void writeChildren(
      List<String> path, int indent, Value value, Optional<Piece> parent, int done) {
    List<Piece> pieces =
        parent
            .map(piece -> Piece.bySpans(lines, piece.content(), piece.head(), piece.end()))
            .orElse(List.of());
    for (Pairing.Step next :
        Pairing.of(
            pieces, PipelineShape.inUsualOrder(path, value), key -> shape.newKey(path, key))) {
      switch (next) {
        case Pairing.Drop(Piece piece) ->
            out.comments(
                indent,
                piece.comments(
                    text,
                    Math.max(done, piece.start()),
                    PipelineShape.isNodes(path) ? piece.head() : piece.end()));
        case Pairing.Write write -> {
          write
              .old()
              .ifPresent(
                  piece ->
                      out.comments(
                          indent,
                          piece.comments(text, Math.max(done, piece.start()), piece.head())));
          write(path, indent, write, done);
        }
      }
    }
    parent.ifPresent(
        piece ->
            out.comments(
                indent,
                piece.comments(
                    text,
                    Math.max(done, pieces.isEmpty() ? done : pieces.getLast().end()),
                    piece.end())));
  }

  private String head(int indent, Pairing.Write write) {
    return write.key().map(key -> out.head(indent, key)).orElseGet(() -> " ".repeat(indent) + "-");
  }

  private int afterBlankLines(int from) {
    int index = from;
    while (index < text.length() && lines.line(index).isBlank()) {
      index = lines.next(index);
    }
    return index;
  }

  private static String inline(Value value) {
    return switch (value) {
      case Value.Scalar scalar -> Scalars.spell(scalar, true);
      case Value.Items list ->
          list.items().stream().map(YamlEdit::inline).collect(joining(", ", "[", "]"));
      case Value.Entries map ->
          map.entries().entrySet().stream()
              .map(entry -> inline(Value.text(entry.getKey())) + ": " + inline(entry.getValue()))
              .collect(joining(", ", "{", "}"));
    };
  }

  private static List<String> child(List<String> path, Pairing.Write write) {
    return Stream.concat(path.stream(), Stream.of(write.key().orElse("-"))).toList();
  }

  private static boolean hasChildren(Value value) {
    return (value instanceof Value.Items list && !list.items().isEmpty())
        || (value instanceof Value.Entries map && !map.entries().isEmpty());
  }

  private static boolean isLike(Yaml old, Value value) {
    return (old instanceof Yaml.Mapping && value instanceof Value.Entries)
        || (old instanceof Yaml.Sequence && value instanceof Value.Items);
  }
}
