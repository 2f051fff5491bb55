package dev.tarn.engine.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class EditingTest {
  private static final int SEEDS = Integer.getInteger("seeds", 800);
  private static final Pattern COMMENT = Pattern.compile("# it's <[0-9]+>");
  private static final String TEXT =
      """
      # Orders.
      tarn: 1
      nodes:
        # The source.
        a:   # raw
          type:   read-file
          path: 'x.csv'  # from the shop
          # skip: 1

        b: {where: x > 1, type: filter, from: a} # flow

        c:
          type: select
          from: b
          columns:
          - x # first
          - y
      layout:
        a: [0,0] # corner
        b: [250, 0]
      """;
  private static final PipelineDocument DOCUMENT = PipelineDocument.parse(TEXT);
  private static final Pipeline PIPELINE = DOCUMENT.pipeline();

  private static PipelineNode node(String name) {
    return PIPELINE.node(name).orElseThrow();
  }

  private static String with(PipelineNode node) {
    return DOCUMENT.with(PIPELINE.with(node)).text();
  }

  @Test
  void aNewDocumentIsInBlockStyle() {
    PipelineNode node =
        new PipelineNode("q", "sql", List.of(PortRef.main("a"), new PortRef("b", "p")), Map.of())
            .with("query", Value.text("SELECT *\nFROM a"))
            .with("by", new Value.Items(List.of(Value.text("bucket(16, id)"), Value.text("007"))))
            .with("set", new Value.Entries(Map.of("x", Value.text("'paid'"))));
    Pipeline pipeline =
        new Pipeline(Map.of("n", Value.plain("5")), List.of(node), Map.of("q", new Point(4, -8)));
    assertThat(PipelineDocument.of(pipeline).text())
        .isEqualTo(
            """
            tarn: 1
            params:
              n: 5
            nodes:
              q:
                type: sql
                from: [a, b.p]
                query: |-
                  SELECT *
                  FROM a
                by:
                  - bucket(16, id)
                  - "007"
                set:
                  x: "'paid'"
            layout:
              q: [4, -8]
            """);
    assertThat(PipelineDocument.of(Pipeline.EMPTY).text()).isEqualTo("tarn: 1\nnodes: {}\n");
  }

  @Test
  void aChangeTouchesOnlyItsOwnLines() {
    assertThat(DOCUMENT.with(PIPELINE.moved(Map.of("a", new Point(5, 6)))).text())
        .isEqualTo(TEXT.replace("[0,0]", "[5, 6]"));
    assertThat(with(node("a").with("path", Value.text("y.csv"))))
        .isEqualTo(TEXT.replace("'x.csv' ", "y.csv"));
    assertThat(with(node("a").withFrom(List.of(PortRef.main("z")))))
        .isEqualTo(TEXT.replace("read-file\n", "read-file\n    from: z\n"));
    assertThat(
            with(
                node("c")
                    .with("columns", new Value.Items(List.of(Value.text("w"), Value.text("y"))))))
        .isEqualTo(TEXT.replace("- x", "- w"));
    assertThat(with(new PipelineNode("d", "t", List.of(), Map.of())))
        .isEqualTo(TEXT.replace("layout:", "\n  d:\n    type: t\nlayout:"));
  }

  @Test
  void aFlowNodeThatIsTouchedBecomesABlock() {
    assertThat(with(node("b").with("where", Value.text("x > 2"))))
        .isEqualTo(
            TEXT.replace(
                "{where: x > 1, type: filter, from: a} # flow",
                "# flow\n    type: filter\n    from: a\n    where: x > 2"));
  }

  @Test
  void aRenamedNodeKeepsItsPlaceAndComments() {
    PipelineNode renamed = new PipelineNode("z", "read-file", List.of(), node("a").settings());
    Pipeline next =
        new Pipeline(
            Map.of(),
            List.of(renamed, node("b"), node("c")),
            Map.of("z", new Point(0, 0), "b", new Point(250, 0)));
    assertThat(DOCUMENT.with(next, Map.of("a", "z")).text())
        .isEqualTo(TEXT.replace("  a:", "  z:").replace("[0,0]", "[0, 0]"));
  }

  @Test
  void aRemovedNodeTakesItsOwnCommentsAlong() {
    Pipeline next = new Pipeline(Map.of(), List.of(node("b"), node("c")), PIPELINE.layout());
    assertThat(DOCUMENT.with(next).text())
        .isEqualTo(
            TEXT.substring(0, TEXT.indexOf("  # The")) + TEXT.substring(TEXT.indexOf("  b: {")));
  }

  @Test
  void anAliasIsWrittenOutOnlyWhenItsAnchorChanges() {
    PipelineDocument document =
        PipelineDocument.parse("tarn: 1\nnodes:\n  a:\n    k: &v old\n  b:\n    k: *v\n");
    Pipeline pipeline = document.pipeline();
    PipelineNode first = pipeline.nodes().getFirst();
    assertThat(document.with(pipeline.with(first.with("j", Value.text("new")))).text())
        .endsWith("k: &v old\n    j: new\n  b:\n    k: *v\n");
    assertThat(document.with(pipeline.with(first.with("k", Value.text("new")))).text())
        .endsWith("k: new\n  b:\n    k: old\n");
  }

  @Test
  void aBrokenTextIsNotChanged() {
    assertThatThrownBy(() -> PipelineDocument.parse(TEXT + "  c: [").with(PIPELINE))
        .isInstanceOf(TarnException.class);
  }

  @Test
  void anyChangeIsReadBackAndLosesNoCommentOutsideARemovedNode() {
    for (int seed = 0; seed < SEEDS; seed++) {
      RandomPipelines random = new RandomPipelines(seed);
      PipelineDocument document = PipelineDocument.parse(random.text());
      assertThat(document.problems()).as(document.text()).isEmpty();
      for (int i = 0; i < 6; i++) {
        Map<String, String> renamed = new HashMap<>();
        Pipeline next = random.change(document.pipeline(), renamed);
        String story = "seed " + seed + ", " + next + " from\n" + document.text();
        PipelineDocument edited;
        try {
          edited = PipelineDocument.parse(document.with(next, renamed).text());
        } catch (RuntimeException e) {
          throw new AssertionError(story, e);
        }
        story += "\nto\n" + edited.text();
        assertThat(edited.pipeline()).as(story).isEqualTo(next);
        assertThat(comments(edited.text()))
            .as(story)
            .doesNotHaveDuplicates()
            .containsAll(comments(withoutRemovedNodes(document, next, renamed)));
        assertThat(PipelineDocument.of(next).pipeline()).as(story).isEqualTo(next);
        assertThat(untouchedNodes(document, next)).as(story).allMatch(edited.text()::contains);
        document = edited;
      }
    }
  }

  @Test
  void anyDamagedTextIsReadOrExplained() {
    String damage = "\t\n\r :-#'\"[]{},*&!|>?%\\😀";
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      RandomPipelines pipelines = new RandomPipelines(seed);
      StringBuilder text = new StringBuilder(pipelines.text());
      for (int i = random.nextInt(4); i >= 0; i--) {
        int at = random.nextInt(text.length() + 1);
        text.replace(
            at, at + random.nextInt(3), "" + damage.charAt(random.nextInt(damage.length())));
      }
      try {
        PipelineDocument document = PipelineDocument.parse(text.toString());
        assertThat(document.isEditable() || !document.problems().isEmpty()).isTrue();
        for (Problem problem : document.problems()) {
          assertThat(document.span(problem.place()).end()).isBetween(0, text.length());
        }
        if (document.isEditable()) {
          Pipeline next = pipelines.change(document.pipeline(), new HashMap<>());
          assertThat(document.with(next).pipeline()).isEqualTo(next);
        }
      } catch (RuntimeException e) {
        throw new AssertionError("seed " + seed + "\n" + text, e);
      }
    }
  }

  /** The text of each unchanged node that has lines of its own and no alias. */
  private static List<String> untouchedNodes(PipelineDocument document, Pipeline next) {
    String text = document.text();
    boolean isBlock = Pattern.compile("(?m)^nodes:( #.*)?$").matcher(text).find();
    return document.pipeline().nodes().stream()
        .filter(node -> isBlock && text.endsWith("\n") && next.nodes().contains(node))
        .map(node -> document.span(Place.of(node.name())).of(text))
        .filter(written -> !written.contains("*a"))
        .toList();
  }

  private static List<String> comments(String text) {
    return new ArrayList<>(COMMENT.matcher(text).results().map(MatchResult::group).toList());
  }

  /** A node reaches over the comment lines that touch it above and below. */
  private static String withoutRemovedNodes(
      PipelineDocument document, Pipeline next, Map<String, String> renamed) {
    String text = document.text();
    for (PipelineNode node : document.pipeline().nodes()) {
      if (next.node(renamed.getOrDefault(node.name(), node.name())).isEmpty()) {
        Span span = document.span(Place.of(node.name()));
        return text.substring(0, span.start()).replaceFirst("(\\n *#.*\\r?)*\\n *\\z", "\n")
            + text.substring(span.end()).replaceFirst(".*(\\r?\\n +#.*)*", "");
      }
    }
    return text;
  }
}
