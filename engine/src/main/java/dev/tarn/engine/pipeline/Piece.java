package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One entry of a map or item of a list, with the text around it that belongs to it. The pieces of a
 * collection follow each other without a hole.
 *
 * @param entry empty for a list's item
 * @param start where the blank lines and comments before it start
 * @param head where it starts itself; if it has lines of its own, where the first of them starts
 * @param end after the comments that trail it
 */
record Piece(Optional<Yaml.Entry> entry, Yaml content, int start, int head, int end) {
  /** Anchors and tags are matched because they may hold a #. */
  private static final Pattern COMMENT = Pattern.compile("(#[^\\r\\n]*+)|[&*!][^\\s,\\[\\]{}]*+");

  /**
   * The pieces of a block collection, if each has whole lines between {@code from} and {@code to}.
   */
  static Optional<List<Piece>> byLines(Lines lines, Yaml collection, int from, int to) {
    boolean isBlock =
        (collection instanceof Yaml.Mapping map && !map.flow())
            || (collection instanceof Yaml.Sequence list && !list.flow());
    if (!isBlock || collection.span().end() < from) {
      return Optional.empty();
    }
    List<Piece> pieces = new ArrayList<>();
    int start = from;
    for (Piece child : children(collection)) {
      int head = start;
      while (head < to && lines.isGap(head)) {
        head = lines.next(head);
      }
      int indent = lines.indent(head);
      boolean startsLine =
          child.entry.isPresent()
              ? child.head == head + indent
              : child.head > head && lines.text().startsWith("-", head + indent);
      if (!startsLine) {
        return Optional.empty();
      }
      int end = lines.next(child.end);
      while (end < to && lines.isComment(end) && lines.indent(end) > indent) {
        end = lines.next(end);
      }
      pieces.add(new Piece(child.entry, child.content, start, head, end));
      start = end;
    }
    return Optional.of(pieces);
  }

  /** The pieces of a collection in any style; none if it is no collection. */
  static List<Piece> bySpans(Lines lines, Yaml collection, int from, int to) {
    List<Piece> children = children(collection);
    List<Piece> pieces = new ArrayList<>();
    int start = from;
    for (int i = 0; i < children.size(); i++) {
      Piece child = children.get(i);
      int limit = i + 1 < children.size() ? children.get(i + 1).head : to;
      int end = Math.max(child.end, Math.min(limit, lines.end(child.end)));
      pieces.add(new Piece(child.entry, child.content, start, child.head, end));
      start = end;
    }
    return pieces;
  }

  private static List<Piece> children(Yaml collection) {
    return switch (collection) {
      case Yaml.Mapping map ->
          map.entries().stream()
              .map(entry -> bare(Optional.of(entry), entry.content(), entry.span()))
              .toList();
      case Yaml.Sequence list ->
          list.items().stream().map(item -> bare(Optional.empty(), item, item.span())).toList();
      case Yaml.Scalar _, Yaml.Alias _ -> List.of();
    };
  }

  private static Piece bare(Optional<Yaml.Entry> entry, Yaml content, Span span) {
    return new Piece(entry, content, span.start(), span.start(), span.end());
  }

  /** Everything written in it, its key too. */
  Stream<Yaml> parts() {
    return Stream.concat(entry.map(Yaml.Entry::key).stream(), content.parts());
  }

  /** The comments between two indexes, neither of which may lie inside a comment. */
  List<String> comments(String text, int from, int to) {
    List<String> comments = new ArrayList<>();
    int index = from;
    for (Yaml part : parts().toList()) {
      if (part instanceof Yaml.Scalar scalar && scalar.span().end() > index && scalar.body() < to) {
        comments.addAll(commentsOutsideScalars(text, index, scalar.body()));
        index = scalar.span().end();
      }
    }
    comments.addAll(commentsOutsideScalars(text, index, to));
    return comments;
  }

  static List<String> commentsOutsideScalars(String text, int from, int to) {
    List<String> comments = new ArrayList<>();
    Matcher matcher = COMMENT.matcher(text).region(Math.min(from, to), to);
    while (matcher.find()) {
      if (matcher.group(1) != null) {
        comments.add(matcher.group(1));
      }
    }
    return comments;
  }
}
