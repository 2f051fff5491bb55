package dev.tarn.app.ide.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.editor.Selection;
import dev.tarn.app.ide.testing.ShopProject;
import dev.tarn.app.ide.testing.ShopWindowTest;
import dev.tarn.engine.pipeline.Point;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

final class YamlViewTest extends ShopWindowTest {
  private CodeArea area;

  @Test
  void typingEditsThePipelineSelectsTheNodeAndIsUndoneInTheOneHistory() {
    open(ShopProject.PIPELINE);

    clickOn(area).push(KeyCode.SHORTCUT, KeyCode.END).write("  few:\ntype: limit");

    assertThat(text()).isEqualTo(ShopProject.PIPELINE + "  few:\n    type: limit");
    assertThat(ask(() -> editor.selection().get())).isEqualTo(Selection.of("few"));
    push(KeyCode.SHORTCUT, KeyCode.Z).push(KeyCode.SHORTCUT, KeyCode.Z);
    assertThat(ask(() -> area.getText())).isEqualTo(text()).isEqualTo(ShopProject.PIPELINE);
    push(KeyCode.SHORTCUT, KeyCode.Y);
    assertThat(text()).endsWith("few:");
  }

  @Test
  void aChangeFromOutsideLeavesTheCaretWithItsWord() {
    open(ShopProject.PIPELINE);
    clickOn(area);
    onUi(() -> area.moveTo(area.getText().indexOf("only")));

    onUi(() -> editor.replaceText("", ShopProject.PIPELINE.replace("  customers:", "  people:")));
    write("!");

    assertThat(text()).contains("people:", "# !only");
  }

  @Test
  void aCrlfFileKeepsItsLineEndsAndItsProblemIsUnderlined() {
    String crlf = ShopProject.PIPELINE.replace("status =", "statsu =").replace("\n", "\r\n");
    open(crlf);

    await("the underline", () -> underlined().equals(List.of("statsu")));
    assertThat(ask(() -> labels(".yaml-problem")))
        .singleElement()
        .asString()
        .startsWith("Line 14: ");
    assertThat(lookup(".line-number .error-icon").queryAll()).hasSize(1);
    clickOn(area);
    assertThat(text()).isEqualTo(crlf);

    clickOn(".yaml-problem").write("status");

    assertThat(text()).isEqualTo(crlf.replace("statsu", "status"));
    await("the problem to go", () -> underlined().isEmpty() && labels(".yaml-problem").isEmpty());
  }

  @Test
  void selectingANodeScrollsToItAndOtherChangesDoNotScroll() {
    open(
        IntStream.range(0, 200)
            .mapToObj(index -> "  n" + index + ":\n    type: limit\n    from: paid\n    rows: 1\n")
            .collect(Collectors.joining("", ShopProject.PIPELINE, "")));

    select("n150");
    await("the node's lines", () -> labels(".line-number").contains("615"));
    int top = ask(() -> area.firstVisibleParToAllParIndex());
    onUi(() -> editor.edit(pipeline -> pipeline.moved(Map.of("n3", new Point(8, 8)))));

    await("the new text", () -> area.getText().contains("layout:"));
    assertThat(ask(() -> area.firstVisibleParToAllParIndex())).isEqualTo(top);
  }

  private void open(String text) {
    area = (CodeArea) show(text, 700, 480, YamlView::new).lookup("#yaml-text");
  }
}
