package dev.tarn.app.ide.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.console.StatementOutcome.State;
import dev.tarn.app.ide.task.Activity;
import dev.tarn.app.ide.testing.LakeProject;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.query.KeptResult;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class OpenConsoleTest extends LakeProject {
  private OpenConsole console;

  @BeforeEach
  void open() {
    sql("CREATE TABLE shop.t AS SELECT 1 AS id, 'a' AS name");
    console = OpenConsole.open(project);
  }

  @Test
  void runsTheStatementAtTheCaretTheSelectionOrAll() {
    console.edit("SELECT 1 + 2;\nINSERT INTO shop.t VALUES (2, 'b');\nSELECT count(*) FROM shop.t");

    console.run(new Span(3, 3));
    assertThat(rows()).containsExactly("3");
    console.run(new Span(0, 8));
    assertThat(rows()).containsExactly("1");
    console.runAll();
    assertThat(rows()).containsExactly("2");
    assertThat(console.outcomes().getValue())
        .extracting(StatementOutcome::message)
        .containsExactly("Returned 1 row.", "Inserted 1 row into shop.t.", "Returned 1 row.");
  }

  @Test
  void mistakesAreUnderlinedWhileTypingAndAfterARun() {
    console.edit("SELECT nmae FROM shop.t");
    assertThat(underlined()).containsExactly("nmae");
    sql("ALTER TABLE shop.t ADD COLUMN nmae int");
    assertThat(underlined()).isEmpty();

    console.edit("SELECT 1;\nSELECT CAST(name AS int) FROM shop.t");
    assertThat(underlined()).isEmpty();
    console.run(new Span(12, 12));
    assertThat(underlined()).containsExactly("CAST(name AS int)");
    console.edit("SELECT 1");
    assertThat(underlined()).isEmpty();
  }

  @Test
  void aDefinitionThatHasJustBeenRunIsNoMistake() {
    run("CREATE TABLE shop.n (id int)");
    assertThat(underlined()).isEmpty();
    assertThat(project.contents().get().tables()).hasSize(2);
  }

  @Test
  void whatAFailedTransactionDidIsShownAsRolledBack() {
    run(
        "INSERT INTO shop.t VALUES (2, 'b'); BEGIN; DELETE FROM shop.t; SELECT error('no');"
            + " COMMIT");

    assertThat(console.outcomes().getValue())
        .extracting(StatementOutcome::state)
        .containsExactly(State.DONE, State.DONE, State.UNDONE, State.FAILED);
    assertThat(sql("SELECT count(*) FROM shop.t")).containsExactly("2");
  }

  @Test
  void aCancelledRunChangesNothing() {
    services
        .activities()
        .running()
        .subscribe(() -> services.activities().running().forEach(Activity::cancel));
    run("DELETE FROM shop.t");

    assertThat(console.outcomes().getValue())
        .extracting(StatementOutcome::state)
        .containsExactly(State.CANCELLED);
    assertThat(sql("SELECT count(*) FROM shop.t")).containsExactly("1");
  }

  @Test
  void textAndHistorySurviveACrash() {
    run("SELECT 1");
    run("SELECT\n'é\\n'");
    run("SELECT 1");
    run("SELECT nope");
    console.edit("-- half typed\nSELECT");

    restart();
    console = OpenConsole.open(project);

    assertThat(console.text().get()).isEqualTo("-- half typed\nSELECT");
    assertThat(console.history().entries())
        .extracting(entry -> entry.sql() + " " + entry.succeeded())
        .containsExactly("SELECT nope false", "SELECT 1 true", "SELECT\n'é\\n' true");
  }

  @Test
  void queryingATableKeepsTheTextAndRunsOnlyItsOwnStatement() {
    console.edit("BEGIN; DELETE FROM shop.t -- later");
    console.query(TableName.parse("shop.t"));
    console.query(TableName.parse("shop.t"));

    assertThat(console.text().get())
        .isEqualTo("BEGIN; DELETE FROM shop.t; -- later\n\nSELECT * FROM shop.t;\n");
    assertThat(rows()).containsExactly("1|a");
  }

  @Test
  void itFollowsTheBranchThatIsCheckedOut() {
    sql("ALTER TABLE shop.t CREATE BRANCH dev");
    project.lake().checkOut("dev");
    run("INSERT INTO shop.t VALUES (2, 'b'); SELECT count(*) FROM shop.t");

    assertThat(rows()).containsExactly("2");
    assertThat(sql("SELECT count(*) FROM shop.t")).containsExactly("1");
  }

  @Test
  void anExportHasTheRowsThatWereShownAndRepeatsNoChange() throws IOException {
    run("INSERT INTO shop.t VALUES (2, 'x, y'); SELECT *, random() AS r FROM shop.t");
    List<String> shown = rows();
    sql("DELETE FROM shop.t WHERE id = 1");

    for (String format : List.of("CSV", "JSON", "JSON Lines", "Parquet")) {
      console.export();
      String file = confirm("Format", format).replaceAll("Wrote 2 rows to (.*)\\.", "$1");
      assertThat(sql("FROM '" + file + "'")).as(format).isEqualTo(shown);
    }
    assertThat(Files.readString(folder.resolve("out/result.csv"))).contains("2,\"x, y\",");
    assertThat(sql("SELECT count(*) FROM shop.t")).containsExactly("1");

    console.export();
    assertThat(fill("File", "out/result.csv").summary()).startsWith("Replaces out/result.csv");
    assertThat(fill("File", "lake/catalog.csv").work()).isEmpty();
  }

  @Test
  void aResultTooLargeToHoldIsStillSortedAndExportedWholeAsOfItsSnapshot() {
    run("SELECT range + id AS n FROM range(150000), shop.t");
    sql("DELETE FROM shop.t");
    KeptResult result = result();
    RowRequest greatest = new RowRequest(1, Optional.of(new RowRequest.Sort("n", true)));

    assertThat(result.size()).isEqualTo("more than 100,000 rows");
    assertThat(lines(result.first(greatest, new Cancellation()))).containsExactly("150000");
    console.export();
    assertThat(confirm("File", "all.parquet")).isEqualTo("Wrote 150,000 rows to all.parquet.");

    run("FROM range(1000000000000)");
    assertThat(rows()).startsWith("0", "1");
  }

  @Test
  void valuesOfAnyTypeCanBeHeld() {
    run(
        "SELECT NULL, row(1, 'a'), [NULL], 'x'::ENUM('x'), 1 AS a, 2 AS a, {'n': NULL}, INTERVAL 1"
            + " DAY");
    assertThat(rows()).containsExactly("null|(1, a)|[NULL]|x|1|2|{'n': NULL}|1 day");
  }

  @Test
  void onlyTheLastResultsTakeMemory() {
    run("SELECT 1;".repeat(ScriptRun.MOST_RESULTS + 5));
    String held = "SELECT count(*) FROM duckdb_tables() WHERE table_name LIKE 'tarn:result%'";
    assertThat(sql(held)).containsExactly("" + ScriptRun.MOST_RESULTS);

    project.tabs().close(console);
    assertThat(sql(held)).containsExactly("0");
  }

  @Test
  void aStreamKeepsItsLatestRowsAndShowsWithdrawals() throws IOException {
    run("SELECT STREAM id FROM generate('orders', rows => 12000, rate => 10000000)");
    StreamTail.Seen many = console.stream().getValue().orElseThrow();
    assertThat(many.describe()).isEqualTo("The latest 10,000 of 12,000 rows, newest first");
    assertThat(many.rows().rows()).hasSize(StreamTail.MOST_ROWS);

    Files.writeString(
        project.workspace().project().folder().resolve("two.jsonl"),
        """
        {"_at": "2026-05-04T09:00:00Z", "n": 2}
        {"_at": "2026-05-04T09:00:01Z", "n": 3}
        """);
    run("SELECT STREAM sum(n) FROM replay('two.jsonl')");
    assertThat(console.stream().getValue().orElseThrow().rows().rows())
        .extracting(row -> row.fate() + " " + row.values())
        .containsExactly("KEPT [5]", "REMOVED [2]", "KEPT [2]");

    console.edit("SELECT STREAM nmae FROM shop.t");
    assertThat(underlined()).containsExactly("nmae");
  }

  private void run(String script) {
    console.edit(script);
    console.runAll();
  }

  private KeptResult result() {
    assertThat(console.shown().get()).as("%s", console.outcomes().getValue()).isPresent();
    return console.shown().get().flatMap(StatementOutcome::rows).orElseThrow();
  }

  private List<String> rows() {
    return lines(result().first(RowRequest.first(10), new Cancellation()));
  }

  private List<String> underlined() {
    return console.mistakes().getValue().stream()
        .map(found -> found.span().of(console.text().get()))
        .toList();
  }
}
