package dev.tarn.plugins.standard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.edit.NodeDraft;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.trace.RunState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the pipelines in {@code cases/*.test}, each as a preview and as a run into a table. */
final class CasesTest {
  private static final Pattern EXPECTATION =
      Pattern.compile("-- (rows in any order|rows|problem|fails) ?(\\S*)(?: at (.*))?");

  @TempDir static Path folder;
  private static TestProject project;

  private record Case(String name, String yaml, Matcher expectation, List<String> lines) {}

  @BeforeAll
  static void open() {
    project = new TestProject(folder);
  }

  @AfterAll
  static void close() {
    project.close();
  }

  @TestFactory
  Stream<DynamicTest> transforms() throws IOException {
    return tests("transforms");
  }

  @TestFactory
  Stream<DynamicTest> mistakes() throws IOException {
    return tests("mistakes");
  }

  @Test
  void everyTransformHasACaseWithRows() throws IOException {
    Set<String> covered =
        cases("transforms").stream()
            .filter(each -> each.expectation().group(1).startsWith("rows"))
            .flatMap(each -> TestProject.document(each.yaml()).pipeline().nodes().stream())
            .map(PipelineNode::type)
            .collect(Collectors.toSet());
    Set<NodeSpec.Category> transforms =
        Set.of(NodeSpec.Category.TRANSFORM, NodeSpec.Category.COMBINE, NodeSpec.Category.RESHAPE);
    assertThat(NodeTypes.installed().all())
        .map(NodeType::spec)
        .filteredOn(spec -> transforms.contains(spec.category()))
        .map(NodeSpec::id)
        .isNotEmpty()
        .isSubsetOf(covered);
  }

  @Test
  void everyTypeCopesWithANodeThatHasNothingFilledIn() {
    for (NodeType type : NodeTypes.installed().all()) {
      String yaml = "node: {type: " + type.spec().id() + "}";
      NodeDraft draft = new NodeDraft(TestProject.document(yaml).pipeline().nodes().getFirst());
      assertThat(type.summary(draft)).doesNotContain("null");
      assertThat(type.outputs(draft)).contains(NodeType.MAIN);
      assertThat(project.plan(yaml).isRunnable())
          .as(yaml)
          .isEqualTo(type.spec().id().equals("generate"));
      assertThat(type.spec().settings())
          .allSatisfy(setting -> assertThat(setting.help()).endsWith("."));
    }
  }

  @Test
  void oneMistakeDoesNotHideTheNodesOthers() {
    String yaml =
        """
        in: {type: sql, query: "SELECT 1 AS id, 2 AS amount"}
        a: {type: aggregate, from: in, by: idd, compute: {s: sum(amont), t: s * 2}}
        b: {type: derive, from: in, set: {x: ids + 1, y: x + 1, z: mount}}
        """;
    assertThat(project.plan(yaml).problems())
        .extracting(Problem::message)
        .containsExactlyInAnyOrder(
            "in has no column idd. Did you mean id?",
            "There is no column amont. Did you mean amount?",
            "There is no column ids. Did you mean id?",
            "There is no column mount. Did you mean amount?");
  }

  @Test
  void aYearThatNamesAColumnIsDoubted() {
    String yaml =
        """
        in: {type: sql, query: 'SELECT 5 AS "2024"'}
        out: {type: derive, from: in, set: {twice: 2024 * 2}}
        """;
    assertThat(project.plan(yaml).problems())
        .extracting(Problem::message)
        .containsExactly("SQL reads 2024 as a number. For the column, write \"2024\".");
  }

  private Stream<DynamicTest> tests(String file) throws IOException {
    return cases(file).stream()
        .map(each -> DynamicTest.dynamicTest(each.name(), () -> check(each)));
  }

  private static List<Case> cases(String file) throws IOException {
    try (InputStream in = CasesTest.class.getResourceAsStream("/cases/" + file + ".test")) {
      List<String> blocks = List.of(new String(in.readAllBytes(), UTF_8).split("\n== ", -1));
      String common = blocks.get(1).substring("common\n".length());
      List<Case> cases = new ArrayList<>();
      for (String block : blocks.subList(2, blocks.size())) {
        List<String> lines = block.strip().lines().toList();
        int split = (int) lines.stream().takeWhile(line -> !line.startsWith("-- ")).count();
        Matcher expectation = EXPECTATION.matcher(lines.get(split));
        assertThat(expectation.matches()).as(lines.get(split)).isTrue();
        cases.add(
            new Case(
                lines.getFirst(),
                common + String.join("\n", lines.subList(1, split)) + "\n",
                expectation,
                lines.subList(split + 1, lines.size())));
      }
      return cases;
    }
  }

  private static void check(Case each) {
    String written =
        each.yaml() + "sink: {type: write-table, from: out, table: cases.t, mode: overwrite}\n";
    switch (each.expectation().group(1)) {
      case "problem" -> checkProblem(each);
      case "fails" -> {
        RunState.Failure failure = project.failure(written);
        assertThat(failure.node()).as(each.name()).contains(each.expectation().group(2));
        assertThat(failure.message()).contains(each.lines().getFirst());
        assertThatThrownBy(() -> project.preview(each.yaml(), "out"))
            .hasMessage(each.expectation().group(2) + ": " + failure.message());
      }
      default -> {
        Rows preview = project.preview(each.yaml(), "out");
        assertThat(String.join("|", Column.names(preview.columns())))
            .as(each.name())
            .isEqualTo(each.lines().getFirst());
        checkRows(each, TestProject.lines(preview));
        RunState state = project.run(written);
        checkRows(each, project.sql("FROM cases.t"));
        assertThat(state.nodes().get("out").rows())
            .as(each.name())
            .containsEntry("", each.lines().size() - 1L);
      }
    }
  }

  private static void checkRows(Case each, List<String> rows) {
    List<String> expected = each.lines().subList(1, each.lines().size());
    if (each.expectation().group(1).equals("rows")) {
      assertThat(rows).as(each.name()).isEqualTo(expected);
    } else {
      assertThat(rows).as(each.name()).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  private static void checkProblem(Case each) {
    Plan plan = project.plan(each.yaml());
    assertThat(plan.problems()).as(each.name()).hasSize(1);
    Problem problem = plan.problems().getFirst();
    Place.InNode place = (Place.InNode) problem.place();
    assertThat(problem.isError()).as(each.name()).isTrue();
    assertThat(problem.message()).as(each.name()).contains(each.lines().getFirst());
    assertThat(Stream.concat(Stream.of(place.node()), place.path().stream()).collect(joining(".")))
        .as(each.name())
        .isEqualTo(each.expectation().group(2));
    if (each.expectation().group(3) != null) {
      assertThat(plan.document().span(place).of(plan.document().text()))
          .as(each.name())
          .isEqualTo(each.expectation().group(3));
    }
  }
}
