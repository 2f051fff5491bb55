package dev.tarn.app.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.testing.LakeProject;
import dev.tarn.visualizer.history.History;
import java.util.List;
import org.junit.jupiter.api.Test;

final class LanesTest extends LakeProject {
  @Test
  void aMergeJoinsItsSourceWhileAnotherBranchPassesBy() {
    sql(
        """
        CREATE TABLE a.t AS SELECT 1 AS id;
        ALTER TABLE a.t CREATE BRANCH x; ALTER TABLE a.t CREATE BRANCH y;
        INSERT INTO a.t.branch_x FROM range(2); INSERT INTO a.t.branch_x FROM range(3);
        INSERT INTO a.t FROM range(4);
        CALL merge_branch('x');
        INSERT INTO a.t.branch_y FROM range(5)\
        """);
    History history =
        History.of(project.workspace().lake().view().describeAll().getFirst(), List.of());
    Lanes lanes = new Lanes(history);

    assertThat(
            history.commits().stream()
                .map(commit -> lanes.next() + "  " + commit.caption() + "\n")
                .collect(joining()))
        .isEqualTo(
            """
              ●    Appended 5 rows
            ●─│─╮  Merged x: appended 3 rows
            ● │ │  Merged x: appended 2 rows
            ● │ │  Appended 4 rows
            │ │ ●  Appended 3 rows
            │ ├─●  Appended 2 rows
            ●─╯    Appended 1 row
            """);
  }
}
