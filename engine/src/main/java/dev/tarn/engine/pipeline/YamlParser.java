package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** One reading of a text, up to its end or its first mistake. */
final class YamlParser {
  private static final int MOST_LEVELS = 50;
  private static final Pattern PROPERTIES = Pattern.compile("(?:[&!]\\S*+|#[^\\r\\n]*+|\\s++)*+");
  private static final Pattern ENDS_IN_SPACE = Pattern.compile("(?:^|\\n)[ \\t]++\\n*+\\z");

  private final Lines lines;
  private final String text;
  private final Map<Integer, String> meant;
  private final Diagnosis diagnosis;
  private final Parser events;

  /** The code point numbers of the characters that take two places in a string. */
  private final int[] wide;

  private final Map<String, Anchored> defined = new HashMap<>();
  private final Map<Span, String> anchors = new HashMap<>();
  private final List<Integer> openFlows = new ArrayList<>();
  private final Optional<Yaml> root;
  private @Nullable Mistake mistake;
  private Span lastScalar = new Span(0, 0);
  private long size;
  private int deepest;

  /** An anchor's value, with the characters and levels that each alias of it adds. */
  private record Anchored(Yaml yaml, long size, int levels) {}

  /** {@code meant} has the true text of values that were painted over, by their start. */
  YamlParser(Lines lines, Map<Integer, String> meant) {
    this.lines = lines;
    this.text = lines.text();
    this.meant = meant;
    this.diagnosis = new Diagnosis(lines);
    this.wide = wideCharacters(text);
    // With a smaller buffer, the library takes quadratic time over a long value.
    LoadSettings settings =
        LoadSettings.builder()
            .setBufferSize(text.length() + 1)
            .setCodePointLimit(Integer.MAX_VALUE)
            .build();
    this.events = new ParserImpl(settings, new StreamReader(settings, text));
    this.root = document();
  }

  Optional<Yaml> root() {
    return root;
  }

  Optional<Mistake> mistake() {
    return Optional.ofNullable(mistake);
  }

  Map<Span, String> anchors() {
    return anchors;
  }

  private Optional<Yaml> document() {
    Yaml found = null;
    for (Event event = next(); event != null; event = next()) {
      if (event instanceof NodeEvent node) {
        found = node(node, 0);
      } else if (event instanceof DocumentStartEvent && found != null) {
        fail(
            Mistake.fatal(
                index(event.getStartMark()),
                "A second YAML document starts here, and a file holds one. Remove the --- line,"
                    + " or move the rest to a file of its own."));
      }
    }
    return Optional.ofNullable(found);
  }

  /** Null at the end, and after a mistake. */
  private @Nullable Event next() {
    try {
      return mistake == null && events.hasNext() ? events.next() : null;
    } catch (MarkedYamlEngineException e) {
      int index = index(e.getProblemMark());
      fail(
          diagnosis.ofSyntax(
              new Diagnosis.Complaint(
                  String.valueOf(e.getContext()),
                  e.getContextMark().isPresent() ? index(e.getContextMark()) : index,
                  e.getProblem(),
                  index),
              lastScalar,
              openFlows));
    } catch (ReaderException e) {
      fail(diagnosis.ofCharacter(e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      fail(Mistake.fatal(0, "The file is not YAML 1.2: " + e.getMessage() + "."));
    }
    return null;
  }

  private void fail(Mistake found) {
    if (mistake == null) {
      mistake = found;
    }
  }

  private Yaml node(NodeEvent event, int level) {
    Span span = new Span(index(event.getStartMark()), index(event.getEndMark()));
    long sizeBefore = size;
    int deepestBefore = deepest;
    deepest = level;
    Yaml yaml =
        switch (event) {
          case AliasEvent alias -> alias(alias.getAlias().getValue(), span, level);
          case ScalarEvent scalar -> scalar(scalar, span);
          case CollectionStartEvent start when level <= MOST_LEVELS ->
              collection(start, span, level);
          default -> nothing(span);
        };
    if (deepest > MOST_LEVELS) {
      fail(
          Mistake.fatal(
              span.start(),
              "Lists and maps are nested more than " + MOST_LEVELS + " deep here. Flatten them."));
    }
    if (++size > YamlText.MOST_CHARACTERS) {
      fail(Mistake.fatal(span.start(), YamlText.TOO_LONG));
    }
    if (!(event instanceof AliasEvent) && event.getAnchor().isPresent()) {
      String anchor = event.getAnchor().get().getValue();
      defined.put(anchor, new Anchored(yaml, size - sizeBefore, deepest - level));
      anchors.put(yaml.span(), anchor);
    }
    deepest = Math.max(deepest, deepestBefore);
    return yaml;
  }

  private static Yaml nothing(Span span) {
    return new Yaml.Scalar(span, Value.plain(""), ScalarStyle.PLAIN, span.start());
  }

  private Yaml alias(String anchor, Span span, int level) {
    Anchored target = defined.get(anchor);
    if (target == null) {
      fail(diagnosis.ofAlias(span, openFlows));
      return nothing(span);
    }
    size += target.size();
    deepest = level + target.levels();
    if (size >= YamlText.MOST_CHARACTERS || deepest > MOST_LEVELS) {
      return nothing(span);
    }
    return new Yaml.Alias(span, anchor, target.yaml());
  }

  private Yaml scalar(ScalarEvent event, Span span) {
    String content = meant.getOrDefault(span.start(), event.getValue());
    size += content.length();
    int body = span.start();
    if (event.getAnchor().isPresent() || event.getTag().isPresent()) {
      Matcher properties = PROPERTIES.matcher(text).region(body, span.end());
      body = properties.lookingAt() ? properties.end() : body;
    }
    Value.Scalar value = event.isPlain() ? Value.plain(content) : Value.text(content);
    if (event.getTag().isPresent()) {
      value = tagged(event.getTag().get(), content, span);
    }
    if (event.isLiteral() || event.isFolded()) {
      int end = blockEnd(body, span.end(), content);
      return new Yaml.Scalar(
          new Span(span.start(), end),
          value,
          event.getScalarStyle(),
          Math.min(lines.next(body), end));
    }
    if (event.isPlain()) {
      diagnosis.ofCut(new Span(body, span.end()), !openFlows.isEmpty()).ifPresent(this::fail);
    }
    lastScalar = new Span(body, span.end());
    return new Yaml.Scalar(span, value, event.getScalarStyle(), body);
  }

  /** The end of a block scalar's last line. The library counts the blank lines after it in. */
  private int blockEnd(int header, int end, String content) {
    boolean keepsBlankLines =
        text.startsWith("+", header + 1)
            || text.startsWith("+", header + 2)
            || ENDS_IN_SPACE.matcher(content).find();
    int last = end - 1;
    while (!keepsBlankLines && last > header && " \t\r\n".indexOf(text.charAt(last)) >= 0) {
      last--;
    }
    return lines.end(last);
  }

  private Value.Scalar tagged(String tag, String content, Span span) {
    Value.Kind kind =
        switch (tag) {
          case Tag.PREFIX + "str" -> Value.Kind.TEXT;
          case Tag.PREFIX + "int", Tag.PREFIX + "float" -> Value.Kind.NUMBER;
          case Tag.PREFIX + "bool" -> Value.Kind.FLAG;
          case Tag.PREFIX + "null" -> Value.Kind.NULL;
          default -> {
            fail(diagnosis.ofTag(span.start(), openFlows));
            yield Value.Kind.TEXT;
          }
        };
    return new Value.Scalar(content, kind);
  }

  private Yaml collection(CollectionStartEvent start, Span opening, int level) {
    if (start.isFlow()) {
      openFlows.add(opening.start());
    }
    List<Yaml> children = new ArrayList<>();
    int end = opening.end();
    Event event = next();
    for (; event instanceof NodeEvent child; event = next()) {
      children.add(node(child, level + 1));
      end = children.getLast().span().end();
    }
    if (start.isFlow()) {
      openFlows.removeLast();
      end = event instanceof CollectionEndEvent ? index(event.getEndMark()) : end;
    }
    Span span = new Span(opening.start(), end);
    if (start instanceof MappingStartEvent) {
      return mapping(span, start.isFlow(), children);
    }
    List<Value> values = new ArrayList<>();
    children.forEach(child -> values.add(child.value()));
    return new Yaml.Sequence(span, new Value.Items(values), start.isFlow(), children);
  }

  private Yaml mapping(Span span, boolean flow, List<Yaml> children) {
    List<Yaml.Entry> entries = new ArrayList<>();
    Map<String, Value> values = new LinkedHashMap<>();
    for (int i = 0; i + 1 < children.size(); i += 2) {
      Yaml key = children.get(i);
      Yaml content = children.get(i + 1);
      if (flow && i > 0 && content.span().end() == content.span().start()) {
        diagnosis.ofBareKey(children.get(i - 1), key).ifPresent(this::fail);
      }
      if (!(key.value() instanceof Value.Scalar name)) {
        fail(diagnosis.ofComplexKey(key.span().start()));
      } else if (values.putIfAbsent(name.text(), content.value()) == null) {
        entries.add(new Yaml.Entry(name.text(), key, content));
      } else if (mistake == null) {
        Yaml.Entry first =
            entries.stream().filter(entry -> entry.name().equals(name.text())).findFirst().get();
        fail(diagnosis.ofDuplicate(first, new Yaml.Entry(name.text(), key, content), flow));
      }
    }
    return new Yaml.Mapping(span, new Value.Entries(values), flow, entries);
  }

  /** Marks count code points. */
  private int index(Optional<Mark> mark) {
    int codePoints = mark.map(Mark::getIndex).orElse(0);
    int found = Arrays.binarySearch(wide, codePoints);
    return Math.min(text.length(), codePoints + (found >= 0 ? found : -found - 1));
  }

  private static int[] wideCharacters(String text) {
    IntStream.Builder found = IntStream.builder();
    for (int i = 0, count = 0; i < text.length(); i++, count++) {
      if (Character.isSupplementaryCodePoint(text.codePointAt(i))) {
        found.add(count);
        i++;
      }
    }
    return found.build().toArray();
  }
}
