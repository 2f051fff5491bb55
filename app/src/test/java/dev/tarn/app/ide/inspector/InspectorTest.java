package dev.tarn.app.ide.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.code.CodeField;
import dev.tarn.app.ide.testing.ShopProject;
import dev.tarn.app.ide.testing.ShopWindowTest;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.pipeline.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

final class InspectorTest extends ShopWindowTest {
  private Inspector inspector;

  @Test
  void typingCompletesAppliesAndIsOneStepOfTheHistory() {
    open("type: filter, from: orders");
    assertThat(ask(() -> labels(".needed"))).containsExactly("Fill this in");
    assertThat(lookup(".problem-line").queryAll()).isEmpty();

    onUi(inspector::focusFirstField);
    write("cust");
    await("a suggestion", () -> labels(".suggestion .name").contains("customer id"));
    push(KeyCode.TAB).write(" = 1");
    awaitPlan();
    write("0");

    assertThat(setting("where")).isEqualTo(Value.text("\"customer id\" = 10"));
    push(KeyCode.SHORTCUT, KeyCode.Z);
    assertThat(field("where")).isEmpty();
    push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.Z);
    assertThat(field("where")).isEqualTo("\"customer id\" = 10");
  }

  @Test
  void aMistakeIsUnderlinedAndRevealSelectsIt() {
    open("type: filter, from: orders, where: id > 1 AND amuont > 2");
    await("the underline", () -> underlined().equals(List.of("amuont")));
    assertThat(ask(() -> labels(".problem-line .label")))
        .singleElement()
        .asString()
        .contains("amuont");
    select("orders");

    onUi(() -> inspector.reveal(editor.plan().get().orElseThrow().problems().getFirst().place()));
    write("amount");

    assertThat(field("where")).isEqualTo("id > 1 AND amount > 2");
    await(
        "the problem to go",
        () -> underlined().isEmpty() && labels(".problem-line .label").isEmpty());
  }

  @Test
  void anAggregateIsBuiltFromPickedColumnsAndTypedRows() {
    open("type: aggregate, from: orders");

    clickOn("#setting-by").write("sta\nid\n");
    clickOn("#setting-compute-0-key").write("total\tsum(amount)");
    clickOn("#setting-compute-add").write("n\tcount(*)").push(KeyCode.ALT, KeyCode.UP);
    clickOn("#setting-by-chosen").push(KeyCode.END).push(KeyCode.DELETE);

    await("the columns", () -> labels(".columns .name").equals(List.of("status", "n", "total")));
  }

  @Test
  void aChoiceIsClickedClearedOrTakenFromAParameter() {
    open("type: write-table, from: orders, table: shop.orders");

    clickOn("#setting-mode-overwrite");
    assertThat(setting("mode")).isEqualTo(Value.text("overwrite"));
    clickOn("#setting-mode-parameter").write("${w\n");
    assertThat(setting("mode")).isEqualTo(Value.text("${wanted}"));
    clickOn("#reset-mode");
    assertThat(text()).doesNotContain("mode");
  }

  @Test
  void renamingKeepsTheFormAndARefusedNameIsPutBack() {
    open("type: limit, from: orders");

    clickOn("#node-name").push(KeyCode.SHORTCUT, KeyCode.A).write("few");
    clickOn("#setting-rows").write("5");
    assertThat(text()).contains("few:", "rows: 5");

    clickOn("#node-name").push(KeyCode.SHORTCUT, KeyCode.A).write("orders\n");
    assertThat(ask(() -> lookup("#node-name").queryTextInputControl().getText())).isEqualTo("few");
    assertThat(shop.messages()).hasSize(1);
  }

  @Test
  void anInputIsConnectedAndAnUnknownSettingRemoved() {
    open("type: limit, rows: 1, colour: red");

    clickOn("#connect-input").write("cus\n");
    awaitPlan();
    clickOn("#remove-colour");

    await("the columns", () -> labels(".columns .name").equals(List.of("id", "name")));
    assertThat(text()).doesNotContain("colour");
  }

  @Test
  void withNothingSelectedParametersAreEdited() {
    show(ShopProject.PIPELINE, 300, 700, Inspector::new);
    assertThat(ask(() -> labels("#pipeline-summary"))).containsExactly("3 nodes · no problems");

    clickOn("#params-add")
        .write("least\t5")
        .clickOn(
            lookup(".action-x").queryAll().stream()
                .min(Comparator.comparingDouble(node -> node.localToScene(0, 0).getY()))
                .orElseThrow());

    assertThat(ask(() -> editor.pipeline().params())).isEqualTo(Map.of("least", Value.plain("5")));
  }

  @Test
  void everyNodeTypeHasAFieldForEachSettingAndViewingChangesNothing() {
    inspector = show(ShopProject.PIPELINE, 300, 700, Inspector::new);
    for (NodeType type : editor.workspace().nodeTypes().all()) {
      String text = ShopProject.with("it", "type: " + type.spec().id());
      onUi(() -> editor.replaceText("", text));
      select("it");
      onUi(inspector::focusFirstField);

      assertThat(type.spec().settings())
          .allMatch(setting -> lookup("#setting-" + setting.name()).tryQuery().isPresent());
      assertThat(text()).isEqualTo(text);
    }
  }

  private void open(String body) {
    inspector = show(ShopProject.with("it", body), 300, 700, Inspector::new);
    select("it");
  }

  private Value setting(String name) {
    return ask(() -> editor.pipeline().node("it").orElseThrow().settings().get(name));
  }

  private String field(String name) {
    return ask(() -> lookup("#setting-" + name).queryAs(CodeField.class).text());
  }
}
