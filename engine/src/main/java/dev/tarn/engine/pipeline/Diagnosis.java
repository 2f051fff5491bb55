package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Works out what the author of a wrong piece of YAML meant, and says how to write that. */
final class Diagnosis {
  private static final int LONGEST_QUOTE = 200;
  private static final String SPLIT = "Inside [...] or {...}, YAML splits a value at each comma.";

  /** What comes before a value: spaces, dashes and a key. */
  private static final Pattern LEAD =
      Pattern.compile(
          "[ \\t]*+(?:- ++)*+(?:(?:\"[^\"]*+\"|'[^']*+')"
              + " *+:|[^\\s'\"\\[{#:][^'\"\\[{#:,]*+:(?=\\s|$))?[ \\t]*+");

  private static final Pattern QUOTED =
      Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^']|'')*+'");

  private final Lines lines;
  private final String text;

  /** The end of the last value that never closed. Searching up to it again would be quadratic. */
  private int searchedTo;

  /** The library's account of an error: what it was reading, and what it then met. */
  record Complaint(String context, int contextIndex, String problem, int index) {}

  Diagnosis(Lines lines) {
    this.lines = lines;
    this.text = lines.text();
  }

  /** {@code openFlows} has the start of each [ and { that is not closed yet, outermost first. */
  Mistake ofSyntax(Complaint complaint, Span lastScalar, List<Integer> openFlows) {
    int index =
        complaint.context().startsWith("while scanning")
            ? complaint.contextIndex()
            : complaint.index();
    if (complaint.problem().contains("escape")) {
      return leaveOut(
          complaint.index(),
          "Between double quotes, YAML takes a backslash for the start of an escape. Double the"
              + " backslash, or use single quotes.");
    }
    if (lines.line(index).matches("<{7}( .*)?")) {
      return Mistake.fatal(index, "This is the start of a git merge conflict. Resolve it.");
    }
    // A value that runs on into this line may have swallowed it by mistake.
    int runOn = lastScalar.start();
    if (runOn < lines.start(index) && lastScalar.end() > lines.start(index)) {
      if (text.startsWith("'", runOn) || text.startsWith("\"", runOn)) {
        return unclosed(runOn);
      }
      if (openFlows.isEmpty() && runOn == lines.start(runOn) + lines.indent(runOn)) {
        return noColon(runOn);
      }
    }
    if (complaint.context().contains("quoted scalar")) {
      return unclosed(index);
    }
    if (complaint.problem().contains("TAB") || isIndentedWithTab(index, openFlows)) {
      return leaveOut(index, "YAML does not allow a tab here. Use spaces.");
    }
    if (!openFlows.isEmpty() && hasLeft(openFlows.getLast(), index)) {
      return unclosed(openFlows.getLast());
    }
    if (complaint.context().contains("simple key")) {
      return noColon(index);
    }
    if (openFlows.isEmpty() && lines.rest(lines.place(index)).of(text).matches("[\\]}]+ *")) {
      return new Mistake(
          index,
          "This "
              + text.charAt(index)
              + " closes nothing. Remove it, or put the whole value in quotes.",
          new Span(index, lines.end(index)),
          false);
    }
    return unquoted(index, openFlows).orElseGet(() -> misplaced(complaint, index, openFlows));
  }

  private Mistake noColon(int index) {
    return leaveOut(
        index,
        "This line should be name: value, with a space after the colon. If it continues the"
            + " value above, indent it further.");
  }

  private Mistake misplaced(Complaint complaint, int index, List<Integer> openFlows) {
    if (!openFlows.isEmpty()) {
      return leaveOut(
          index,
          "YAML cannot read this list or map ("
              + complaint.problem()
              + "). Check its commas and brackets, and put SQL in quotes.");
    }
    if (complaint.context().contains("block scalar")) {
      return leaveOut(index, "After | or >, start the text on the next line, and indent it.");
    }
    return leaveOut(
        index,
        "This line does not fit the one above it. Line it up with the entries it belongs to, and"
            + " check that each name is followed by a colon and a space.");
  }

  Mistake ofCharacter(int codePoint) {
    int index = Math.max(0, text.indexOf(codePoint));
    return new Mistake(
        index,
        String.format(
            Locale.ROOT,
            "YAML does not allow the character U+%04X. Remove it, or write \\u%04X between double"
                + " quotes.",
            codePoint,
            codePoint),
        new Span(index, index + 1),
        false);
  }

  Mistake ofAlias(Span alias, List<Integer> openFlows) {
    Span value = valueAt(alias.start(), openFlows).orElse(alias);
    return needsQuotes(
        value,
        "YAML takes * for an alias, and no anchor &" + shown(alias).substring(1) + " is above it.");
  }

  Mistake ofTag(int index, List<Integer> openFlows) {
    return valueAt(index, openFlows)
        .map(value -> needsQuotes(value, "YAML takes ! at the start of a value for a tag."))
        .orElseGet(() -> leaveOut(index, "Tarn does not know this YAML tag. Remove it."));
  }

  Mistake ofComplexKey(int index) {
    return leaveOut(index, "A list or a map cannot be a name. Put the name in quotes.");
  }

  Mistake ofDuplicate(Yaml.Entry first, Yaml.Entry second, boolean inFlow) {
    Span span = second.span();
    int end = inFlow ? skipSpaces(span.end()) : span.end();
    return new Mistake(
        span.start(),
        second.name()
            + " is given twice, here and on line "
            + lines.number(first.span().start())
            + ". Remove or rename one.",
        new Span(span.start(), inFlow && text.startsWith(",", end) ? end + 1 : end),
        false);
  }

  /** Whether YAML ended a plain value inside a SQL string or inside parentheses. */
  Optional<Mistake> ofCut(Span plain, boolean inFlow) {
    int after = skipSpaces(plain.end());
    boolean atComment = text.startsWith("#", after);
    if (plain.start() < searchedTo || (!atComment && !(inFlow && text.startsWith(",", after)))) {
      return Optional.empty();
    }
    Nesting nesting = Nesting.of(plain.of(text));
    if (!(atComment ? nesting.inString() : nesting.isOpen())
        || plain.end() > lines.end(plain.start())) {
      return Optional.empty();
    }
    // Parentheses in a flow item may close on a later line; a string is not followed that far.
    int limit = nesting.inString() ? lines.end(plain.start()) : text.length();
    Span whole = value(plain.start(), limit, inFlow);
    if (!Nesting.of(whole.of(text)).isBalanced()) {
      searchedTo = whole.end();
      return Optional.empty();
    }
    return Optional.of(
        atComment
            ? needsQuotes(
                whole, "YAML takes a # after a space for a comment, which cuts this short.")
            : needsQuotes(whole, SPLIT));
  }

  /** In {@code {query: SELECT a, b FROM t}}, what follows the comma is a key without a colon. */
  Optional<Mistake> ofBareKey(Yaml before, Yaml key) {
    boolean isRest =
        before instanceof Yaml.Scalar scalar
            && scalar.style() == ScalarStyle.PLAIN
            && !scalar.isNull()
            && key.span().end() <= lines.end(before.span().start())
            && !text.startsWith(":", skipSpaces(key.span().end()));
    if (!isRest) {
      return Optional.empty();
    }
    int end = key.span().end();
    while (text.startsWith(",", end) && afterLead(end + 1) == skipSpaces(end + 1)) {
      Span more = value(skipSpaces(end + 1), true);
      if (more.start() == more.end()) {
        break;
      }
      end = more.end();
    }
    Span whole = new Span(before.span().start(), end);
    return Optional.of(needsQuotes(whole, SPLIT + " A list needs its own [...]."));
  }

  private Optional<Mistake> unquoted(int index, List<Integer> openFlows) {
    return valueAt(index, openFlows)
        .flatMap(span -> reason(span.of(text)).map(reason -> needsQuotes(span, reason)));
  }

  private static Optional<String> reason(String value) {
    char first = value.charAt(0);
    if (QUOTED.matcher(value).matches() || value.matches("[|>][-+0-9]*")) {
      return Optional.empty();
    }
    if (first == '"' || first == '\'') {
      return Optional.of("A value that starts with a quote ends, for YAML, at the matching one.");
    }
    if ("*&!|>%@`[]{}?,".indexOf(first) >= 0 || value.startsWith("- ")) {
      return Optional.of("YAML gives " + first + " at the start of a value a meaning of its own.");
    }
    if (value.contains(": ") || value.endsWith(":")) {
      return Optional.of("YAML takes a colon and a space for the end of a name.");
    }
    return value.contains("{") || value.contains("[")
        ? Optional.of("Inside [...] or {...}, YAML takes a bracket for another list or map.")
        : Optional.empty();
  }

  private Mistake needsQuotes(Span value, String reason) {
    String remedy =
        value.end() - value.start() > LONGEST_QUOTE
            ? " Put the whole value in quotes."
            : " Put the whole value in quotes: "
                + Scalars.quoted(value.of(text).replaceAll("\\s*\\R\\s*", " "));
    return new Mistake(value.start(), reason + remedy, value, true);
  }

  private Mistake unclosed(int index) {
    char opening = text.charAt(index);
    String closing = opening == '[' ? "]" : opening == '{' ? "}" : String.valueOf(opening);
    return new Mistake(
        index,
        "The " + opening + " that opens here is not closed. Add the closing " + closing + ".",
        new Span(index, blockEnd(index)),
        false);
  }

  /** Leaves out a line, with those that are indented under it. */
  private Mistake leaveOut(int index, String message) {
    int end = lines.line(index).startsWith("\t") ? lines.end(index) : blockEnd(index);
    return new Mistake(index, message, new Span(lines.start(index), end), false);
  }

  private int blockEnd(int index) {
    int indent = lines.indent(index);
    int end = lines.next(index);
    while (end < text.length() && (lines.indent(end) > indent || lines.line(end).isBlank())) {
      end = lines.next(end);
    }
    return end;
  }

  private boolean isIndentedWithTab(int index, List<Integer> openFlows) {
    return openFlows.isEmpty() && text.startsWith("\t", lines.start(index) + lines.indent(index));
  }

  /** Whether, to judge by indentation, a bracket should have been closed before an index. */
  private boolean hasLeft(int bracket, int index) {
    return index == text.length()
        || (lines.start(index) > bracket && lines.indent(index) <= lines.indent(bracket));
  }

  /** The value that a person would see around an index, whatever YAML makes of it. */
  private Optional<Span> valueAt(int index, List<Integer> openFlows) {
    int from = lines.start(index);
    boolean inFlow = !openFlows.isEmpty() && openFlows.getFirst() < from;
    int brackets = (int) openFlows.stream().filter(start -> start >= lines.start(index)).count();
    while (true) {
      int start = afterLead(from);
      Span value = value(start, inFlow);
      int after = skipSpaces(value.end());
      boolean opens = text.startsWith("[", start) || text.startsWith("{", start);
      if (inFlow && after < index && text.startsWith(",", after)) {
        from = after + 1;
      } else if (opens && start < index && (brackets > 0 || isOpenAt(start, index))) {
        brackets--;
        inFlow = true;
        from = start + 1;
      } else {
        return start <= index && index <= after && start < value.end()
            ? Optional.of(value)
            : Optional.empty();
      }
    }
  }

  private boolean isOpenAt(int start, int index) {
    return index - start < LONGEST_QUOTE && Nesting.of(text.substring(start, index)).isOpen();
  }

  private Span value(int start, boolean inFlow) {
    return value(start, lines.end(start), inFlow);
  }

  /** As far as a comment or the flow item's end, outside SQL's strings and brackets. */
  private Span value(int start, int limit, boolean inFlow) {
    Nesting nesting = new Nesting();
    int end = start;
    for (int i = start; i < limit; i++) {
      char c = text.charAt(i);
      if ((inFlow && !nesting.isOpen() && ",]}".indexOf(c) >= 0)
          || (!nesting.inString() && text.startsWith(" #", i))) {
        break;
      }
      nesting.pass(c);
      end = Character.isWhitespace(c) ? end : i + 1;
    }
    return new Span(start, end);
  }

  private int afterLead(int from) {
    Matcher lead = LEAD.matcher(text).region(from, Math.max(from, lines.end(from)));
    return lead.lookingAt() ? lead.end() : from;
  }

  private int skipSpaces(int from) {
    int index = from;
    while (text.startsWith(" ", index)) {
      index++;
    }
    return index;
  }

  private String shown(Span span) {
    return text.substring(span.start(), Math.min(span.end(), span.start() + LONGEST_QUOTE));
  }
}
