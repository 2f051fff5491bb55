package dev.tarn.app.ide.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.query.Lexicon;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ScriptCompleterTest {
  private static Lexicon lexicon;

  @BeforeAll
  static void readALake(@TempDir Path folder) {
    try (Workspace workspace = Workspace.open(Project.create(folder), new NodeTypes(List.of()))) {
      workspace.sql(
          """
          CREATE TABLE shop.orders AS SELECT 1 AS id, 2 AS amount, 3 AS "unit price";
          CREATE TABLE shop.people (id int, name string);
          ALTER TABLE shop.orders CREATE BRANCH "fix-it";
          ALTER TABLE shop.orders CREATE TAG v1\
          """,
          (_, _) -> {},
          new Cancellation());
      lexicon = Lexicon.of(workspace.lake().view(), List.of());
    }
  }

  @Test
  void tablesFollowTheWordsThatTakeOne() {
    for (String start :
        List.of(
            "SELECT 1; FROM",
            "insert into",
            "UPDATE",
            "ALTER TABLE",
            "MERGE INTO a.b USING",
            "SHOW CREATE TABLE",
            "DESCRIBE")) {
      assertThat(offered(start + " ord|")).as(start).containsExactly("shop.orders");
    }
    assertThat(offered("FROM shop.|")).containsExactly("orders", "people");
    assertThat(offered("WITH recent AS (SELECT 1) FROM rec|")).containsExactly("recent");
  }

  @Test
  void theWordsOfStreamingSqlAreOffered() {
    assertThat(offered("SELECT stre|")).contains("STREAM");
    assertThat(offered("SELECT STREAM tum|")).contains("TUMBLE");
    assertThat(offered("SELECT STREAM Sys.|")).contains("EmitTiming");
    assertThat(offered("SELECT STREAM 1 FROM shop.orders GROUP BY w em|")).contains("EMIT AFTER");
    assertThat(offered("SELECT 1 FROM shop.orders EMIT WHEN w|")).contains("WATERMARK PAST");
  }

  @Test
  void columnsComeFromTheTablesOfThisStatementAlone() {
    assertThat(offered("FROM shop.people; SELECT am| FROM shop.orders")).containsExactly("amount");
    assertThat(offered("SELECT p.| FROM shop.orders o JOIN shop.people AS p"))
        .containsExactly("id", "name");
    assertThat(offered("SELECT o.| FROM shop.orders VERSION AS OF 'v1' o")).contains("amount");
    assertThat(offered("UPDATE shop.orders SET un|")).containsExactly("\"unit price\"", "amount");
    assertThat(offered("ALTER TABLE shop.people DROP COLUMN |")).containsExactly("id", "name");
    assertThat(offered("SELECT commit| FROM shop.orders.snapshots"))
        .containsExactly("committed_at");
    assertThat(offered("SELECT extract(year FROM am|) FROM shop.orders")).containsExactly("amount");
  }

  @Test
  void branchesTagsAndMetadataTablesFollowATable() {
    assertThat(offered("FROM shop.orders.|"))
        .contains("\"branch_fix-it\"", "tag_v1", "snapshots", "files");
    assertThat(offered("FROM shop.orders VERSION AS OF |"))
        .startsWith("'fix-it'", "'main'", "'v1'")
        .hasSize(4);
    assertThat(offered("FROM shop.orders VERSION AS OF 'f|")).containsExactly("fix-it'");
    assertThat(offered("FROM shop.orders VERSION AS OF 'f|'")).containsExactly("fix-it");
    assertThat(offered("ALTER TABLE shop.orders CREATE TAG |")).isEmpty();
    assertThat(offered("ALTER TABLE shop.orders DROP TAG |")).containsExactly("v1");
  }

  @Test
  void proceduresComeWithTheirArguments() {
    assertThat(offered("CALL system.fast|")).containsExactly("fast_forward(");
    assertThat(offered("CALL fast_forward(|"))
        .containsExactly("'shop.orders'", "'shop.people'", "table => ", "branch => ", "to => ");
    assertThat(offered("CALL fast_forward('shop.orders', 'm|")).containsExactly("main'");
    assertThat(offered("CALL fast_forward('shop.orders', to => 'v1', |"))
        .containsExactly("branch => ");
    assertThat(offered("CALL fast_forward(table => 'shop.orders', to => 'v|"))
        .containsExactly("v1'");
  }

  @Test
  void nothingIsOfferedInCommentsOrdinaryStringsOrBetweenStatements() {
    assertThat(offered("-- FROM or|")).isEmpty();
    assertThat(offered("SELECT 'or|' FROM shop.orders")).isEmpty();
    assertThat(offered("SELECT 1;|")).isEmpty();
    assertThat(offered("SELECT 1; mer|")).containsExactly("MERGE INTO");
  }

  @Test
  void anyTextAndCaretGiveAPlaceWithinTheText() {
    List<String> pieces =
        List.of(
            "CALL ",
            "FROM ",
            "shop",
            ".",
            "orders",
            "(",
            ")",
            ",",
            "'",
            "\"",
            ";",
            " AS OF ",
            "VERSION",
            "=>",
            "--",
            "\n",
            " ",
            "fast_forward",
            "ALTER TABLE ",
            "$$",
            "1",
            "😀");
    Random random = new Random(7);
    for (int round = 0; round < 2_000; round++) {
      String text =
          random
              .ints(random.nextInt(9), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      Span replaces =
          new ScriptCompleter(() -> lexicon)
              .complete(text, random.nextInt(text.length() + 1), random.nextBoolean())
              .replaces();
      assertThat(List.of(0, replaces.start(), replaces.end(), text.length())).as(text).isSorted();
      assertThat(Mark.inScript(text)).allMatch(mark -> mark.span().end() <= text.length());
    }
  }

  /** What is offered, unasked, with the caret at the bar. */
  private static List<String> offered(String marked) {
    return new ScriptCompleter(() -> lexicon)
        .complete(marked.replace("|", ""), marked.indexOf('|'), false).suggestions().stream()
            .map(Suggestion::insert)
            .toList();
  }
}
