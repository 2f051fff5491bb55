package dev.tarn.engine.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ReadingTest {
  private static final String BLOCK =
      """
      tarn: 1
      checkpoint: 5s
      params:
        least: 0.10
      nodes:
        a:
          type: read-file
          path: ${folder}/😀.csv
        b:
          type: filter
          from: a.rejects
          where: x = 'y'
      layout:
        a: [40, -80]
      """;

  private static final String JSON =
      """
      {
        "tarn": 1, "params": {"least":0.10},
        "nodes": {
          "a": {"type": "read-file", "path": "${folder}\\/\\ud83d\\ude00.csv"},
          "b": {"type":"filter", "from": ["a.rejects"], "where": "x = 'y'"}
        },
        "layout": {"a": [40.2, -80]}
      }\
      """;

  static Stream<String> spellings() {
    return Stream.of(
        BLOCK,
        "\uFEFF" + BLOCK,
        BLOCK.replace("\n", "\r\n"),
        BLOCK.replace("\n", "\r"),
        "%YAML 1.2\n---\n" + BLOCK + "...\n",
        BLOCK.replace("x = 'y'", ">-\n      x =\n      'y'"),
        BLOCK.replace("  a:\n", "  &n a:\n").replace("  a: [40", "  *n : [40"),
        BLOCK.replace("0.10", "!!float '0.10'"),
        BLOCK.replace(": filter", ":\tfilter\t# why"),
        BLOCK.replace("[40, -80]", "[40,\t-80]\t"),
        BLOCK.replace("nodes:\n", "nodes:\t\n\t\n\t# why\n"),
        JSON,
        JSON.replace("  ", "\t"),
        JSON.replace(": ", ":\t"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingSaysTheSame(String text) {
    PipelineDocument document = PipelineDocument.parse(text);
    assertThat(document.problems()).isEmpty();
    assertThat(document.text()).isEqualTo(text);
    assertThat(document.pipeline())
        .isEqualTo(
            new Pipeline(
                Map.of("least", new Value.Scalar("0.10", Value.Kind.NUMBER)),
                List.of(
                    new PipelineNode(
                        "a",
                        "read-file",
                        List.of(),
                        Map.of("path", Value.text("${folder}/😀.csv"))),
                    new PipelineNode(
                        "b",
                        "filter",
                        List.of(new PortRef("a", "rejects")),
                        Map.of("where", Value.text("x = 'y'")))),
                Map.of("a", new Point(40, -80))));
  }

  /** Line 6 is the given one. */
  private static String around(String line) {
    return "tarn: 1 # 😀😀😀\nnodes:\n  a: {type: t}\n  b:\n    type: t\n"
        + line
        + "\n  c:\n    type: t\n    where: x = 'z' or \"y\"\n";
  }

  static Stream<Arguments> wrongLines() {
    return Stream.of(
        arguments("\twhere: x", "tab"),
        arguments("    where: note = 'a: b'", "quotes: \"note = 'a: b'\""),
        arguments("    columns: *", "quotes: \"*\""),
        arguments("    columns: [a, *]", "quotes: \"*\""),
        arguments("    path: *.csv", "quotes: \"*.csv\""),
        arguments("    where: \"col\" > 1", "quotes: '\"col\" > 1'"),
        arguments("    where: 'a' = b # why", "quotes: \"'a' = b\""),
        arguments("    where: [1, 2] = b", "quotes: \"[1, 2] = b\""),
        arguments("    where: !done", "quotes: \"!done\""),
        arguments("    where: `a` = 1", "quotes: \"`a` = 1\""),
        arguments("    where: - a > 1", "quotes: \"- a > 1\""),
        arguments("    by: [f(a,\n      b), c]", "quotes: \"f(a, b)\""),
        arguments("    delimiter: ,", "quotes: \",\""),
        arguments("    set: {a: b}}", "closes nothing"),
        arguments("    where: > 1", "quotes: \"> 1\""),
        arguments("    set: {y: 1, x: \"a\" + 1}", "quotes: '\"a\" + 1'"),
        arguments("    set: {x: tags[1], y: 2}", "quotes: \"tags[1]\""),
        arguments("    set: {x: ${p}}", "quotes: \"${p}\""),
        arguments(
            "    by: [day(ts), bucket(16, id)]",
            "comma. Put the whole value in quotes: \"bucket(16, id)\""),
        arguments("    set: {x: coalesce(a, 'b'), y: 1}", "quotes: \"coalesce(a, 'b')\""),
        arguments("    set: {x: a || ',' || b}", "quotes: \"a || ',' || b\""),
        arguments("    set: {x: select a, b, c from t, y: 1}", "quotes: \"select a, b, c from t\""),
        arguments("    where: tag = 'no #1' # why", "quotes: \"tag = 'no #1'\""),
        arguments("    path: \"C:\\data\"", "backslash"),
        arguments("    where: 'open", "' that opens here is not closed"),
        arguments("    where: \"open", "\" that opens here is not closed"),
        arguments("    by: [a, b", "[ that opens here is not closed"),
        arguments("    type: u", "type is given twice, here and on line 5"),
        arguments("  a: {type: u}", "a is given twice, here and on line 3"),
        arguments("      where: x", "Line it up"),
        arguments("   where: x", "Line it up"),
        arguments("    where:x", "space after the colon"),
        arguments("    where: a\u0001", "U+0001"),
        arguments("    [a]: b", "cannot be a name"),
        arguments("    from: {a: b}", "from must name a node"),
        arguments("    <<: {a: b}", "does not merge"));
  }

  @ParameterizedTest
  @MethodSource("wrongLines")
  void aWrongLineIsExplainedAndTheRestIsRead(String line, String advice) {
    for (String text : List.of(around(line), "\uFEFF" + around(line).replace("\n", "\r\n"))) {
      PipelineDocument document = PipelineDocument.parse(text);
      assertThat(document.problems()).hasSize(1);
      Problem problem = document.problems().getFirst();
      assertThat(problem.message()).contains(advice);
      assertThat(document.line(problem.place())).isEqualTo(6);
      assertThat(document.isEditable()).isFalse();
      assertThat(document.pipeline().nodes())
          .extracting(node -> node.name() + node.type())
          .containsExactly("at", "bt", "ct");
    }
  }

  @Test
  void everyValueThatLacksQuotesIsListedAndReadAsItWasMeant() {
    PipelineDocument document =
        PipelineDocument.parse(around("    set: {x: round(a, 2), y: round(b, 2)}\n    z: 'a' = b"));
    assertThat(document.problems()).hasSize(3);
    assertThat(document.pipeline().nodes().get(1).settings().values().toString())
        .contains("round(a, 2)", "round(b, 2)", "'a' = b");
  }

  @Test
  void apostrophesAndCommentsAreNoTraps() {
    String lines =
"""
by: [O'Brien, O'Neil, f(x), odd (name, z]
path: bob's.csv # Bob's
w: a = 'b' # 'c'
"""
            .indent(4);
    assertThat(PipelineDocument.parse(around(lines)).problems()).isEmpty();
  }

  static Stream<Arguments> wrongFiles() {
    return Stream.of(
        arguments("", 1, "Start the file with tarn: 1", true),
        arguments("nodes: {}", 1, "Start the file with tarn: 1", true),
        arguments("#\ntarn: 2", 2, "Update Tarn", false),
        arguments("tarn: one", 1, "Write tarn: 1", false),
        arguments("tarn: 1\n<<<<<<< HEAD\nnodes:\n=======", 2, "merge conflict", false),
        arguments(
            "tarn: 1\nnodes:\n  a:\n    type:t\n    from: b", 4, "space after the colon", false),
        arguments("tarn: 1\nnodes:\n  a:\n    delimiter: |", 4, "put it in quotes", true),
        arguments("- a", 1, "A pipeline is a map", false),
        arguments("tarn: 1\nnode: {}", 2, "Did you mean nodes?", true),
        arguments("tarn: 1\nnodes:\na:\n  type: t", 3, "indent it under nodes", true),
        arguments("tarn: 1\nnodes: [a]", 2, "nodes must be a map", false),
        arguments("tarn: 1\nnodes:\n  a: filter", 3, "A node is a map", false),
        arguments("tarn: 1\nnodes:\n  a:\n  A:", 4, "differ only by case", true),
        arguments("tarn: 1\nnodes:\n  顧客-2:\n  हिंदी:\n  a.b:", 5, "letters, digits", true),
        arguments("tarn: 1\nparams:\n  a: [1]", 3, "single value", false),
        arguments("tarn: 1\nlayout:\n  a: [1]", 3, "two numbers", true),
        arguments("tarn: 1\n---\nnodes:", 2, "second YAML document", false));
  }

  @ParameterizedTest
  @MethodSource("wrongFiles")
  void aWrongShapeIsExplained(String text, int line, String advice, boolean editable) {
    PipelineDocument document = PipelineDocument.parse(text);
    assertThat(document.problems()).hasSize(1);
    assertThat(document.problems().getFirst().message()).contains(advice);
    assertThat(document.line(document.problems().getFirst().place())).isEqualTo(line);
    assertThat(document.isEditable()).isEqualTo(editable);
  }

  @Test
  void limitsAreStated() {
    StringBuilder aliases = new StringBuilder("tarn: 1\nnodes:\n  a:\n    k0: &k0 [x, x]\n");
    StringBuilder nodes = new StringBuilder("tarn: 1\nnodes:\n");
    for (int i = 1; i <= 10_001; i++) {
      aliases.append(
          i < 40 ? "    k" + i + ": &k" + i + " [*k" + (i - 1) + ", *k" + (i - 1) + "]\n" : "");
      nodes.append("  n" + i + ":\n");
    }
    Map.of(
            aliases.toString(),
            "4 million",
            nodes.toString(),
            "10000 nodes",
            "#".repeat(4_000_001),
            "4 million",
            "tarn: 1\nnodes: " + "[".repeat(100_000),
            "50 deep")
        .forEach(
            (text, limit) ->
                assertThat(PipelineDocument.parse(text).problems().getFirst().message())
                    .contains(limit));
  }

  @Test
  void placesAreFoundThroughQuotesEscapesAndIndentation() {
    String text =
        around(
            """
            plain: 😀 bad
            single: 'it''s bad'
            double: "\\u00e9\\n\\U0001F600\\" bad"
            block: | # bad
              select

                bad
            folded: a
              bad
            list: [x, {k: &a so bad}]\
            """
                .indent(4)
                .stripTrailing());
    PipelineDocument document = PipelineDocument.parse(text);
    document
        .pipeline()
        .nodes()
        .get(1)
        .settings()
        .forEach(
            (name, value) -> {
              if (value instanceof Value.Scalar scalar) {
                int start = scalar.text().indexOf("bad");
                Place place = Place.of("b", name).at(new Span(start, start + 3));
                assertThat(document.span(place).of(text)).isEqualTo("bad");
                assertThat(document.wasQuoted(place)).isEqualTo(name.equals("single"));
              }
            });
    assertThat(document.line(Place.of("b", "block").at(new Span(10, 13)))).isEqualTo(12);
    assertThat(document.span(Place.of("b", "list", "1", "k").at(new Span(3, 6))).of(text))
        .isEqualTo("bad");
    assertThat(document.span(Place.of("b", "list", "7")).of(text)).startsWith("list: [");
    assertThat(document.line(Place.of("b", "absent"))).isEqualTo(4);
    assertThat(document.nodeAt(text.indexOf("select"))).contains("b");
    assertThat(document.nodeAt(3)).isEmpty();
  }
}
