package dev.tarn.app.ide.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.project.OpenPipeline;
import dev.tarn.app.ide.testing.LakeProject;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class BranchActionTest extends LakeProject {
  @BeforeEach
  void branch() {
    sql("CREATE TABLE shop.t TBLPROPERTIES ('tarn.key' = 'id') AS SELECT 1 AS id, 'a' AS name");
    BranchAction.NEW_BRANCH.start(project);
    confirm("Name", "dev");
  }

  @Test
  void theSideBarAndPipelinesFollowTheBranchAlsoAfterARestart() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("pipelines/copy.yaml"),
            """
            tarn: 1
            nodes:
              rows: {type: read-table, table: shop.fresh}
              store: {type: write-table, from: rows, table: shop.t, mode: append}
            """);
    sqlOn("dev", "CREATE TABLE shop.fresh AS SELECT 2 AS id, 'b' AS name");
    restart();
    project.tabs().openPipeline(file);
    OpenPipeline pipeline = project.tabs().pipelines().getFirst();
    assertThat(tables()).containsExactly("shop.fresh", "shop.t");

    project.lake().checkOut("main");
    assertThat(tables()).containsExactly("shop.t");
    assertThat(pipeline.problems().getValue()).isNotEmpty();

    BranchAction.CHECK_OUT.start(project);
    confirm("Branch or tag", "dev");
    assertThat(pipeline.problems().getValue()).isEmpty();
    pipeline.runner().run(false);
    assertThat(sqlOn("dev", "FROM shop.t")).containsExactly("1|a", "2|b");
    assertThat(sql("FROM shop.t")).containsExactly("1|a");
  }

  @Test
  void aMergeShowsItsPlanFirstAndEndsOnItsTarget() {
    BranchAction.MERGE.start(project);
    assertThat(fill().work()).isEmpty();
    dialog().cancel();
    sqlOn("dev", "INSERT INTO shop.t VALUES (2, 'b')");

    BranchAction.MERGE.start(project);
    assertThat(fill().facts()).extracting(Map.Entry::getKey).containsExactly("shop.t");
    assertThat(sql("FROM shop.t")).hasSize(1);
    confirm();

    assertThat(sql("FROM shop.t")).hasSize(2);
    assertThat(project.lake().branch().get()).isEqualTo("main");
  }

  @Test
  void aConflictIsShownWithItsRowsAndSettledOnlyAsPlanned() {
    sqlOn("dev", "UPDATE shop.t SET name = 'theirs'");
    sql("UPDATE shop.t SET name = 'ours'");

    BranchAction.MERGE.start(project);
    assertThat(fill().work()).isEmpty();
    assertThat(lines(fill().listings().getFirst().rows()))
        .contains("dev|added|1|theirs", "main|added|1|ours");

    fill("On a conflict", "Keep the rows of the merged branch");
    sql("UPDATE shop.t SET name = 'unseen'");
    dialog().confirm();
    assertThat(dialog().error().get()).contains("nothing was done");
    confirm();
    assertThat(sql("FROM shop.t")).containsExactly("1|theirs");
  }

  @Test
  void deletingTheBranchThatIsCheckedOutNamesWhatIsLostAndGoesToMain() {
    sqlOn("dev", "DELETE FROM shop.t");
    BranchAction.DELETE.start(project);
    assertThat(fill().summary()).contains("unmerged changes of shop.t");
    confirm();

    assertThat(project.lake().branch().get()).isEqualTo("main");
    assertThat(project.lake().refs().get()).extracting(LakeRef::name).containsExactly("main");
  }

  @Test
  void aBranchThatAnotherProgramDeletesIsNotLeftSilently() {
    project.workspace().apply(new RefOperation.Delete("dev", true), new Cancellation());
    project.refresh();

    assertThat(project.lake().branch().get()).isEqualTo("main");
    assertThat(services.prompts().current().get().orElseThrow().title())
        .isEqualTo("You are on main now");
  }

  @Test
  void aTagIsNotCheckedOutAndANameThatIsTakenIsRefused() {
    BranchAction.NEW_TAG.start(project);
    assertThat(fill("Name", "dev").work()).isEmpty();
    confirm("Name", "v1");

    assertThat(project.lake().branch().get()).isEqualTo("dev");
    assertThat(project.lake().refs().get())
        .extracting(LakeRef::name)
        .containsExactly("main", "dev", "v1");
  }

  private List<String> tables() {
    return project.contents().get().tables().stream().map(TableName::toString).toList();
  }

  @Test
  void aMergeADeletionAndACreationCanBeUndone() {
    sqlOn("dev", "INSERT INTO shop.t VALUES (2, 'b')");
    for (BranchAction action : List.of(BranchAction.MERGE, BranchAction.DELETE)) {
      action.start(project);
      confirm();
      BranchAction.UNDO.start(project);
      confirm();
      assertThat(sql("FROM shop.t")).containsExactly("1|a");
      assertThat(sqlOn("dev", "FROM shop.t")).containsExactly("1|a", "2|b");
      assertThat(project.lake().branch().get()).isEqualTo("dev");
    }
    BranchAction.NEW_BRANCH.start(project);
    confirm("Name", "slip");
    BranchAction.UNDO.start(project);
    confirm();
    assertThat(project.lake().refs().get())
        .extracting(LakeRef::name)
        .containsExactly("main", "dev");
    assertThat(project.lake().branch().get()).isEqualTo("dev");
    assertThat(services.prompts().current().get()).isEmpty();
  }

  @Test
  void anUndoLosesNoLaterCommit() {
    sqlOn("dev", "INSERT INTO shop.t VALUES (2, 'b')");
    BranchAction.UNDO.start(project);
    assertThat(fill().work()).isEmpty();
  }
}
