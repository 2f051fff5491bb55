package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Previews of operations on refs, and undoing them. */
class RefUndoTest extends BranchFixture {
  private long first;
  private long onDev;

  @BeforeEach
  void start() {
    first = append("SELECT 1 AS id").snapshot();
    sql("CREATE TABLE shop.u (n int)");
    branch("dev");
    onDev = on("dev", () -> append("SELECT 2 AS id, 'x' AS extra")).snapshot();
    sqlOn("dev", "INSERT INTO shop.u VALUES (1); CREATE TABLE shop.born AS SELECT 1 AS n");
    append("SELECT 3 AS id");
  }

  /** All that a user can see of the lake, but for snapshots that nothing points to. */
  private List<?> state() {
    LakeView view = lake.view();
    return List.of(
        view.refs(),
        view.allTables().stream()
            .map(name -> view.describe(name).orElseThrow())
            .map(table -> List.of(table.name(), table.columns(), table.properties(), table.refs()))
            .toList());
  }

  private static RefOperation.OnTable onTable(RefChange change) {
    return new RefOperation.OnTable(TABLE, "main", change);
  }

  @Test
  void eachIsPreviewedWithoutATraceAndThenUndoneAndRedone() throws IOException {
    RefChange.Retention plain =
        new RefChange.Retention(Optional.empty(), Optional.empty(), Optional.empty());
    for (RefOperation operation :
        List.of(
            new RefOperation.Create("new", true, "dev"),
            new RefOperation.Create("v1", false, "main"),
            new RefOperation.Delete("dev", true),
            new RefOperation.Merge("dev", "main"),
            new RefOperation.Merge("main", "dev"),
            new RefOperation.CreateAt("then", true, Map.of(TABLE, first)),
            new RefOperation.Together(
                List.of(
                    onTable(new RefChange.RollBack(first)),
                    new RefOperation.OnTable(
                        TableName.parse("shop.u"),
                        "main",
                        new RefChange.FastForward("main", "dev")))),
            onTable(new RefChange.RollBack(first)),
            onTable(new RefChange.SetCurrent("dev")),
            onTable(new RefChange.CherryPick(onDev)),
            onTable(new RefChange.Put("here", false, OptionalLong.of(first), plain)),
            onTable(new RefChange.Drop("dev")))) {
      List<?> before = state();
      Map<Path, Integer> files = contents(folder);
      RefOutcome preview = lake.preview(operation, session);
      assertThat(contents(folder)).as(preview.sentence()).isEqualTo(files);

      RefOutcome done = apply(operation);
      List<?> after = state();
      assertThat(after).as(done.sentence()).isNotEqualTo(before);
      assertThat(done.sentence()).isEqualTo(preview.sentence());
      assertThat(preview.tables())
          .isNotEmpty()
          .map(
              table ->
                  List.of(
                      table.name(), table.columns(), table.snapshots().size(), table.refs().size()))
          .isEqualTo(
              done.tables().stream()
                  .map(table -> lake.view().describe(table.name()).orElseThrow())
                  .map(
                      table ->
                          List.of(
                              table.name(),
                              table.columns(),
                              table.snapshots().size(),
                              table.refs().size()))
                  .toList());

      RefOutcome undone = apply(done.undo().orElseThrow());
      assertThat(state()).as(undone.sentence()).isEqualTo(before);
      RefOutcome redone = apply(undone.undo().orElseThrow());
      assertThat(redone.sentence()).isEqualTo(done.sentence());
      assertThat(state()).isEqualTo(after);
      apply(redone.undo().orElseThrow());
      assertThat(rowsOn("dev")).containsExactly("1|null", "2|x");
      assertThat(icebergRows()).containsExactlyInAnyOrder("1", "3");
    }
  }

  @Test
  void anUndoIsRefusedOnceAnyOfItsRefsHasMoved() {
    RefOutcome merged = merge("dev", "main");
    assertThat(merged.tables())
        .filteredOn(table -> table.name().equals(TABLE))
        .singleElement()
        .satisfies(
            table ->
                assertThat(table.ancestry().getFirst().summary()).containsKey(SnapshotInfo.COMMIT));
    sql("INSERT INTO shop.u VALUES (2)");
    List<?> before = state();
    assertThatThrownBy(() -> apply(merged.undo().orElseThrow()))
        .hasMessageContaining("shop.u, since its main has moved");
    assertThat(state()).isEqualTo(before);
  }

  @Test
  void theSnapshotsOfOneTransactionShareAnId() {
    sql("BEGIN; INSERT INTO shop.t VALUES (4); INSERT INTO shop.u VALUES (4); COMMIT");
    assertThat(
            sql(
                "SELECT count(*) FROM shop.t.snapshots t JOIN shop.u.snapshots u ON"
                    + " t.summary['tarn.commit'] = u.summary['tarn.commit']"))
        .containsExactly("1");
  }
}
