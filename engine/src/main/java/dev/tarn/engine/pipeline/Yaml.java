package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** A value together with how and where a text spells it. */
sealed interface Yaml {
  /** From its anchor or tag, if it has one, to its last character. */
  Span span();

  Value value();

  /** Its characters start at {@code body}: after any anchor, tag and block header. */
  record Scalar(Span span, Value.Scalar value, ScalarStyle style, int body) implements Yaml {
    boolean isBlock() {
      return style == ScalarStyle.LITERAL || style == ScalarStyle.FOLDED;
    }
  }

  record Sequence(Span span, Value.Items value, boolean flow, List<Yaml> items) implements Yaml {}

  record Mapping(Span span, Value.Entries value, boolean flow, List<Entry> entries)
      implements Yaml {}

  record Alias(Span span, String anchor, Yaml target) implements Yaml {
    @Override
    public Value value() {
      return target.value();
    }
  }

  record Entry(String name, Yaml key, Yaml content) {
    Span span() {
      return new Span(key.span().start(), content.span().end());
    }
  }

  /** What this stands for: itself, unless it is an alias. */
  default Yaml resolved() {
    return this instanceof Alias alias ? alias.target() : this;
  }

  default boolean isNull() {
    return value() instanceof Value.Scalar scalar && scalar.kind() == Value.Kind.NULL;
  }

  /** The entries of the map that this stands for; none if it is no map. */
  default List<Entry> members() {
    return resolved() instanceof Mapping map ? map.entries() : List.of();
  }

  default Optional<Entry> member(String name) {
    return members().stream().filter(entry -> entry.name().equals(name)).findFirst();
  }

  /** The innermost value with which this ends, if it is in block style. */
  default Yaml last() {
    return switch (this) {
      case Sequence list when !list.flow() -> list.items().getLast().last();
      case Mapping map when !map.flow() -> map.entries().getLast().content().last();
      default -> this;
    };
  }

  /** This and everything written inside it, in the text's order. */
  default Stream<Yaml> parts() {
    Stream<Yaml> children =
        switch (this) {
          case Scalar _, Alias _ -> Stream.empty();
          case Sequence list -> list.items().stream();
          case Mapping map ->
              map.entries().stream().flatMap(entry -> Stream.of(entry.key(), entry.content()));
        };
    return Stream.concat(Stream.of(this), children.flatMap(Yaml::parts));
  }
}
