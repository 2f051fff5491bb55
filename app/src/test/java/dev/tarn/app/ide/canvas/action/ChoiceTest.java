package dev.tarn.app.ide.canvas.action;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.node.NodeTypes;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

final class ChoiceTest {
  private final List<Choice> types = Choice.ofTypes(NodeTypes.installed().all().stream(), _ -> {});

  @Test
  void everyTypeIsFoundFirstByItsTitleAndByItsId() {
    for (Choice choice : types) {
      assertThat(Choice.search(types, choice.title().toUpperCase(Locale.ROOT)))
          .first()
          .isEqualTo(choice);
      assertThat(Choice.search(types, choice.spec().orElseThrow().id())).first().isEqualTo(choice);
    }
  }

  @Test
  void findsByTheStartsOfWordsByDescriptionAndDespiteASlip() {
    assertThat(first("wr ta")).isEqualTo("write-table");
    assertThat(first("fil")).isEqualTo("filter");
    assertThat(first("csv")).isEqualTo("read-file");
    assertThat(first("agregate")).isEqualTo("aggregate");
    assertThat(Choice.search(types, "zzzz")).isEmpty();
  }

  private String first(String typed) {
    return Choice.search(types, typed).getFirst().spec().orElseThrow().id();
  }
}
