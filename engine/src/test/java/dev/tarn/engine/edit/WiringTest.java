package dev.tarn.engine.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeSpec.Inputs;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.sql.SqlText;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WiringTest {
  private static final String TEXT =
      """
      tarn: 1
      params: {least: 1, folder: x, unused: 2}
      nodes:
        a: {type: source, note: "${folder}/a.csv"}
        b: {type: source}
        f: {type: step, from: a, where: a.x > $least}
        j: {type: join, from: [f, b], where: f.x = b.x, set: {y: f.y}, order: [f.z DESC], note: f.x}
        lone: {type: step}
      layout: {a: [10, 20], f: [260, 50]}
      """;
  private static final Pipeline PIPELINE = parse(TEXT);

  private final Wiring wiring =
      new Wiring(
          new NodeTypes(
              List.of(
                  new Fake("source", Inputs.NONE, List.of("", "rejects")),
                  new Fake("step", Inputs.ONE, List.of("")),
                  new Fake("join", Inputs.TWO, List.of("")),
                  new Fake("sink", Inputs.ONE, List.of()))));

  private record Fake(String id, Inputs inputs, List<String> ports) implements NodeType {
    @Override
    public NodeSpec spec() {
      return new NodeSpec(
          id,
          id,
          "",
          NodeSpec.Category.TRANSFORM,
          "",
          inputs,
          List.of(
              Setting.optional("where", SettingType.CONDITION, ""),
              Setting.optional(
                  "set", new SettingType.MapOf<>(SettingType.TEXT, SettingType.EXPRESSION), ""),
              Setting.optional("order", SettingType.ORDER, ""),
              Setting.optional("note", SettingType.TEXT, "")));
    }

    @Override
    public Operation plan(NodeContext node) {
      throw new AssertionError("Wiring plans nothing.");
    }

    @Override
    public String summary(Draft draft) {
      return "";
    }

    @Override
    public List<String> outputs(Draft draft) {
      return ports;
    }
  }

  private static Pipeline parse(String text) {
    PipelineDocument document = PipelineDocument.parse(text);
    assertThat(document.problems()).isEmpty();
    return document.pipeline();
  }

  private static void assertNode(Pipeline pipeline, String name, String yaml) {
    assertThat(pipeline.node(name))
        .isEqualTo(parse("tarn: 1\nnodes:\n  " + name + ": " + yaml).node(name));
  }

  private static String joinOf(String first, String sqlName) {
    return "{type: join, from: [%s, b], where: '%2$s.x = b.x', set: {y: '%2$s.y'}, order: ['%2$s.z DESC'], note: f.x}"
        .formatted(first, sqlName);
  }

  @ParameterizedTest
  @CsvSource({
    "Sales Report 2026.csv, sales_report_2026",
    "2026-01.JSONL.gz, data_2026_01",
    "shop.orders, shop_orders",
    "read-file, read_file",
    "ITEMS, items",
    "select, select_1",
    "A, a_2",
    "'?!', step",
  })
  void aWishBecomesAFreeBareName(String wish, String name) {
    Wiring.Added added = wiring.add(PIPELINE, "step", wish, Map.of(), new Point(1, 2));
    assertThat(added.nodes()).containsExactly(name);
    assertThat(added.pipeline().layout()).containsEntry(name, new Point(1, 2));
  }

  @Test
  void aWishInAnyScriptGivesAValidName() {
    for (String wish : List.of("顧客.csv", "Ölpreise 2026", "हिंदी", "٣", "😀", "")) {
      Wiring.Added added = wiring.add(PIPELINE, "step", wish, Map.of(), new Point(0, 0));
      String name = added.nodes().getFirst();
      assertThat(SqlText.spell(name)).isEqualTo(name);
      assertThat(PipelineDocument.of(added.pipeline()).problems()).isEmpty();
    }
  }

  @Test
  void renamingRewritesSqlAndNothingElse() {
    Pipeline renamed = wiring.rename(PIPELINE, "f", "my-rows");
    assertNode(renamed, "j", joinOf("my-rows", "\"my-rows\""));
    assertThat(renamed.nodes().get(2).name()).isEqualTo("my-rows");
    assertThat(wiring.rename(renamed, "my-rows", "f")).isEqualTo(PIPELINE);
    assertThat(wiring.rename(PIPELINE, "f", "F").node("F")).isPresent();
    assertThatThrownBy(() -> wiring.rename(PIPELINE, "f", "B"))
        .hasMessageContaining("node b already");
    assertThatThrownBy(() -> wiring.rename(PIPELINE, "f", "x.y")).hasMessageContaining("letters");
  }

  @Test
  void insertingKeepsTheInputsPositionAndRemovingUndoesIt() {
    Pipeline inserted = wiring.insert(PIPELINE, "lone", PortRef.main("f"), "j");
    assertNode(inserted, "lone", "{type: step, from: f}");
    assertNode(inserted, "j", joinOf("lone", "lone"));
    assertThat(wiring.remove(inserted, Set.of("lone")).node("j")).isEqualTo(PIPELINE.node("j"));

    Pipeline removed = wiring.remove(inserted, Set.of("lone", "f"));
    assertNode(removed, "j", joinOf("a", "a"));
    assertThat(removed.layout()).containsOnlyKeys("a");
  }

  @Test
  void aNodeWithoutAnInputOrAnOutputCannotBeInserted() {
    Pipeline pipeline = wiring.add(PIPELINE, "sink", "last", Map.of(), new Point(0, 0)).pipeline();
    assertThatThrownBy(() -> wiring.insert(pipeline, "last", PortRef.main("f"), "j"))
        .hasMessageContaining("no output");
    assertThatThrownBy(() -> wiring.insert(pipeline, "b", PortRef.main("a"), "f"))
        .hasMessageContaining("no input");
  }

  @Test
  void removingNeverDoublesAnInputOrLoops() {
    Pipeline diamond = parse(TEXT.replace("[f, b]", "[f, a]"));
    assertThat(wiring.remove(diamond, Set.of("f")).node("j").orElseThrow().from())
        .containsExactly(PortRef.main("a"));
    Pipeline cycle = parse("tarn: 1\nnodes: {a: {from: b}, b: {from: a}, c: {from: a}}");
    assertNode(wiring.remove(cycle, Set.of("a", "b")), "c", "{}");
    assertNode(wiring.remove(cycle, Set.of("a")), "b", "{}");
  }

  @Test
  void connectingToAFullNodeReplacesItsLastInput() {
    assertNode(
        wiring.connect(PIPELINE, new PortRef("b", "rejects"), "f"),
        "f",
        "{type: step, from: b.rejects, where: b.x > $least}");
  }

  @Test
  void aSecondPortOfOneNodeChangesTheFirstsName() {
    Pipeline one =
        parse("tarn: 1\nnodes: {a: {type: source}, j: {type: join, from: a.rejects, where: a.x}}");
    Pipeline two = wiring.connect(one, PortRef.main("a"), "j");
    assertNode(two, "j", "{type: join, from: [a.rejects, a], where: a_rejects.x}");
    assertThat(wiring.disconnect(two, PortRef.main("a"), "j")).isEqualTo(one);
  }

  @ParameterizedTest
  @CsvSource({
    "j, f, cycle",
    "f, f, itself",
    "f, b, no input",
    "a, f, already",
    "a.x, lone, no output x",
    "z, f, no node z"
  })
  void aWrongEdgeIsRefused(String from, String to, String reason) {
    assertThat(wiring.refusal(PIPELINE, PortRef.parse(from), to).orElseThrow()).contains(reason);
    assertThatThrownBy(() -> wiring.connect(PIPELINE, PortRef.parse(from), to))
        .hasMessageContaining(reason);
  }

  @Test
  void outputsIncludeUndeclaredOnesThatAreRead() {
    Pipeline pipeline = parse(TEXT.replace("from: a,", "from: a.odd,"));
    assertThat(wiring.outputs(pipeline, pipeline.nodes().getFirst()))
        .containsExactly("", "rejects", "odd");
  }

  @Test
  void pastedNodesReadEachOtherAndWhatExistsOutside() {
    String copied = wiring.copy(PIPELINE, Set.of("f", "j"));
    assertThat(parse(copied).params()).containsOnlyKeys("least");

    Wiring.Added here = wiring.paste(PIPELINE, copied, new Point(500, 500));
    assertThat(here.nodes()).containsExactly("f_2", "j_2");
    assertNode(here.pipeline(), "f_2", "{type: step, from: a, where: a.x > $least}");
    assertNode(here.pipeline(), "j_2", joinOf("f_2", "f_2"));
    assertThat(here.pipeline().layout())
        .containsEntry("f_2", new Point(500, 500))
        .containsEntry("j_2", new Point(500, 620));

    Pipeline elsewhere = wiring.paste(Pipeline.EMPTY, copied, new Point(0, 0)).pipeline();
    assertNode(elsewhere, "f", "{type: step, where: a.x > $least}");
    assertThat(elsewhere.params()).containsOnlyKeys("least");
    assertThat(parse(wiring.copy(PIPELINE, Set.of("a"))).params()).containsOnlyKeys("folder");
  }

  @Test
  void aBareMapOfNodesCanBePasted() {
    String snippet = "  f:\n    type: step\n  f_2:\n    type: step\n    from: f\n";
    Wiring.Added added = wiring.paste(PIPELINE, snippet, new Point(0, 0));
    assertThat(added.nodes()).containsExactly("f_3", "f_2");
    assertNode(added.pipeline(), "f_2", "{type: step, from: f_3}");
    assertThatThrownBy(() -> wiring.paste(PIPELINE, "hello", new Point(0, 0)))
        .hasMessageContaining("no nodes");
    assertThatThrownBy(
            () -> wiring.paste(PIPELINE, snippet + "    where: 'a' = b", new Point(0, 0)))
        .hasMessageContaining("quotes");
  }
}
