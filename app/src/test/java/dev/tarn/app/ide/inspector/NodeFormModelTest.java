package dev.tarn.app.ide.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.testing.ShopProject;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class NodeFormModelTest {
  private static ShopProject shop;
  private PipelineEditor editor;
  private NodeFormModel model;

  @BeforeAll
  static void openProject(@TempDir Path folder) {
    shop = new ShopProject(folder);
  }

  @AfterAll
  static void closeProject() {
    shop.close();
  }

  @Test
  void aHalfFilledRowStaysInTheFormAndOutOfTheFile() {
    MapDraft set = (MapDraft) open("type: derive, from: paid, set: {a: id}", "set");
    String before = editor.document().get().text();

    MapDraft.Row row = set.add();
    row.key.type("b");

    assertThat(editor.document().get().text()).isEqualTo(before);
    assertThat(row.note.get()).isEqualTo("Now give it a value.");
    ((TextDraft) set.rows().get().getFirst().value).type("id + 1");
    assertThat(set.rows().get()).contains(row);
    ((TextDraft) row.value).type("2");
    assertThat(written("set")).isEqualTo("{a=id + 1, b=2}");
  }

  @Test
  void typingThroughAnotherRowsNameLosesNeitherRow() {
    MapDraft set = (MapDraft) open("type: derive, from: paid, set: {a: id, total: amount}", "set");
    MapDraft.Row first = set.rows().get().getFirst();

    first.key.type("");
    assertThat(written("set")).isEqualTo("{a=id, total=amount}");
    first.key.type("tota");
    first.key.type("total");
    assertThat(written("set")).isEqualTo("{a=id, total=amount}");
    assertThat(first.note.get()).contains("already");
    first.key.type("totals");
    assertThat(written("set")).isEqualTo("{totals=id, total=amount}");

    set.move(first, 1);
    assertThat(written("set")).isEqualTo("{total=amount, totals=id}");
    editor.undo();
    editor.undo();
    assertThat(set.rows().get())
        .extracting(row -> row.key.text().get())
        .containsExactly("a", "total");
  }

  @Test
  void aProblemFindsItsRowPastAnEmptyOne() {
    ListDraft by = (ListDraft) open("type: sort, from: paid, by: [id]", "by");
    ValueDraft empty = by.add();
    TextDraft wrong = (TextDraft) by.add();

    wrong.type("nothing");

    assertThat(written("by")).isEqualTo("[id, nothing]");
    assertThat(empty.problems().get()).isEmpty();
    assertThat(wrong.problems().get())
        .singleElement()
        .extracting(Problem::message)
        .asString()
        .contains("nothing");
  }

  @Test
  void anEmptiedOptionalSettingLeavesTheFile() {
    TextDraft skip = (TextDraft) open("type: limit, from: paid, rows: 5", "skip");

    skip.type("2");
    assertThat(editor.document().get().text()).contains("skip: 2");
    skip.type("");

    assertThat(editor.document().get().text()).doesNotContain("skip");
  }

  @Test
  void aRequiredSettingKeepsItsCommentWhileItIsTypedAfresh() {
    editor = shop.open(ShopProject.PIPELINE, Background.sameThread());
    TextDraft where = (TextDraft) draft("paid", "where");

    where.type("");
    assertThat(where.problems().get()).isEmpty();
    where.type("id > ");
    where.type("id > 1");

    assertThat(editor.document().get().text()).contains("where: id > 1 # only these count");
  }

  @Test
  void parametersKeepTheirKinds() {
    editor =
        shop.open(
            "tarn: 1\nparams:\n  zip: '10115'\n  none:\n  most: 5\nnodes: {}\n",
            Background.sameThread());
    List<MapDraft.Row> rows = ParameterSlot.bind(editor).draft().rows().get();

    ((TextDraft) rows.get(0).value).type("10117");
    ((TextDraft) rows.get(2).value).type("6");
    rows.get(2).key.type("not a name");

    assertThat(editor.pipeline().params())
        .containsOnlyKeys("zip", "none", "most")
        .containsEntry("zip", Value.text("10117"))
        .containsEntry("most", Value.plain("6"));
  }

  private ValueDraft open(String body, String setting) {
    editor = shop.open(ShopProject.with("it", body), Background.sameThread());
    return draft("it", setting);
  }

  private ValueDraft draft(String node, String setting) {
    model = new NodeFormModel(editor, editor.pipeline().node(node).orElseThrow());
    editor.document().subscribe(model::refresh);
    editor.plan().subscribe(model::refresh);
    return model.fields().stream()
        .filter(field -> field.setting().name().equals(setting))
        .findFirst()
        .orElseThrow()
        .binding()
        .draft();
  }

  private String written(String setting) {
    return plain(model.node().orElseThrow().settings().get(setting));
  }

  private static String plain(Value value) {
    return switch (value) {
      case Value.Scalar scalar -> scalar.text();
      case Value.Items list ->
          list.items().stream().map(NodeFormModelTest::plain).toList().toString();
      case Value.Entries map ->
          map.entries().entrySet().stream()
              .map(entry -> entry.getKey() + "=" + plain(entry.getValue()))
              .collect(Collectors.joining(", ", "{", "}"));
    };
  }
}
