package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A text read as YAML, as far as that is possible.
 *
 * @param root empty if the text holds nothing but comments
 * @param anchors the anchor of each value that has one, by its span
 * @param problems if there are any, {@code root} is a best guess
 */
record YamlText(
    Lines lines, Optional<Yaml> root, Map<Span, String> anchors, List<Problem> problems) {
  static final int MOST_CHARACTERS = 4_000_000;
  static final String TOO_LONG =
      "The file is too long: the limit is 4 million characters, with aliases written out. Keep"
          + " data in data files, and split a large pipeline.";

  private static final int MOST_REPAIRS = 20;

  /**
   * A YAML parser stops at the first mistake. So each mistake is painted over with as many harmless
   * characters, which keeps every index true, and the text is read again.
   */
  static YamlText read(String text) {
    Lines lines = new Lines(text);
    if (text.length() > MOST_CHARACTERS) {
      return new YamlText(
          lines, Optional.empty(), Map.of(), List.of(Problem.error(lines.place(0), TOO_LONG)));
    }
    List<Problem> problems = new ArrayList<>();
    Map<Integer, String> meant = new HashMap<>();
    YamlParser parser = new YamlParser(lines, meant);
    Optional<Yaml> best = parser.root();
    Lines painted = lines;
    int repairs = Math.min(MOST_REPAIRS, MOST_CHARACTERS / (text.length() + 1));
    boolean guessing = false;
    while (parser.mistake().isPresent()) {
      Mistake mistake = parser.mistake().get();
      if (!guessing || mistake.isValue()) {
        problems.add(Problem.error(lines.place(mistake.index()), mistake.message()));
      }
      Span span = mistake.span();
      String repainted = paint(painted, mistake);
      if (repairs-- == 0 || repainted.equals(painted.text())) {
        break;
      }
      // What follows a part that was left out may be wrong only for the lack of it.
      guessing |= !mistake.isValue();
      if (mistake.isValue()) {
        meant.put(span.start(), span.of(text));
      }
      painted = new Lines(repainted);
      parser = new YamlParser(painted, meant);
      if (parser.mistake().isEmpty() || reach(parser.root()) >= reach(best)) {
        best = parser.root();
      }
    }
    return new YamlText(lines, best, parser.anchors(), List.copyOf(problems));
  }

  private static int reach(Optional<Yaml> root) {
    return root.map(yaml -> yaml.span().end()).orElse(0);
  }

  /** A value becomes a plain word, and a line that is left out becomes a comment. */
  private static String paint(Lines lines, Mistake mistake) {
    char[] characters = lines.text().toCharArray();
    for (int i = mistake.span().start(); i < mistake.span().end(); i++) {
      if (characters[i] != '\n' && characters[i] != '\r') {
        boolean isWholeLine = lines.start(i) == i && lines.end(i) <= mistake.span().end();
        characters[i] = mistake.isValue() ? 'x' : isWholeLine ? '#' : ' ';
      }
    }
    return new String(characters);
  }
}
