package dev.tarn.app.ide.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

final class PipelineFileTest extends ProjectFixture {
  private static final String MINE = LOAD + "# mine\n";
  private static final String THEIRS = LOAD + "# theirs, 日本語\n";

  @Test
  void savingClearsTheMarkAndTheRecoveryCopy() {
    type(MINE);
    assertThat(pipeline().file().unsaved().get()).isTrue();
    assertThat(file).hasContent(LOAD);

    save();

    assertThat(pipeline().file().unsaved().get()).isFalse();
    assertThat(file).hasContent(MINE);
    assertThat(services.folders().recovery(folder)).isEmptyDirectory();
  }

  @Test
  void anOutsideChangeIsTakenUpAndCanBeUndone() throws IOException {
    writeOutside(file, THEIRS);
    assertThat(text()).isEqualTo(THEIRS);
    assertThat(pipeline().file().unsaved().get()).isFalse();

    pipeline().editor().undo();

    assertThat(text()).isEqualTo(LOAD);
    assertThat(pipeline().file().unsaved().get()).isTrue();
  }

  @Test
  void savingNeverOverwritesAChangeThatWasNotYetNoticed() throws IOException {
    type(MINE);
    Files.writeString(file, THEIRS);

    save();
    assertThat(Files.readString(file)).isEqualTo(THEIRS);
    answer("Keep mine");
    assertThat(file).hasContent(MINE);

    pipeline().editor().undo();
    assertThat(text()).isEqualTo(THEIRS);
  }

  @Test
  void loadingTheFileLeavesMineOneUndoAway() throws IOException {
    type(MINE);
    writeOutside(file, THEIRS);
    assertThat(text()).isEqualTo(MINE);

    press(pipeline().file().notice(), "Load the file");
    assertThat(text()).isEqualTo(THEIRS);
    assertThat(pipeline().file().notice().get()).isEmpty();

    pipeline().editor().undo();
    assertThat(text()).isEqualTo(MINE);
  }

  @Test
  void bothVersionsCanBeKept() throws IOException {
    type(MINE);
    writeOutside(file, THEIRS);

    press(pipeline().file().notice(), "Keep both");

    assertThat(text()).isEqualTo(THEIRS);
    assertThat(file.resolveSibling("load-mine.yaml")).hasContent(MINE);
  }

  @Test
  void aDeletedFileStaysOpenAndCanBeSavedAgain() throws IOException {
    Files.delete(file);
    project().refresh();
    assertThat(project().contents().get().pipelines()).isEmpty();
    assertThat(pipeline().file().unsaved().get()).isTrue();

    press(pipeline().file().notice(), "Save it again");

    assertThat(file).hasContent(LOAD);
  }

  @Test
  void aFileThatGoesAndComesBackIsSimplyReloaded() throws IOException {
    Files.delete(file);
    project().refresh();
    writeOutside(file, THEIRS);

    assertThat(text()).isEqualTo(THEIRS);
    assertThat(pipeline().file().notice().get()).isEmpty();
  }

  @Test
  void unsavedWorkSurvivesACrash() {
    type(MINE);

    restart();

    assertThat(text()).isEqualTo(MINE);
    assertThat(pipeline().file().unsaved().get()).isTrue();
    assertThat(textOf(pipeline().file().notice())).contains("restored");
    assertThat(file).hasContent(LOAD);
  }

  @Test
  void recoveredWorkDoesNotOverwriteALaterChange() throws IOException {
    type(MINE);
    Files.writeString(file, THEIRS);

    restart();
    restart();
    save();

    assertThat(text()).isEqualTo(MINE);
    assertThat(textOf(pipeline().file().notice())).contains("restored", "changed outside");
    assertThat(Files.readString(file)).isEqualTo(THEIRS);
  }

  @Test
  void workIsRecoveredEvenIfItsFileHasGone() throws IOException {
    type(MINE);
    Files.delete(file);

    restart();

    assertThat(text()).isEqualTo(MINE);
    assertThat(textOf(pipeline().file().notice())).contains("restored", "deleted");
  }

  @Test
  void closingAsksAndWorkThatIsGivenUpStaysGone() {
    type(MINE);
    launcher.close(() -> {});
    services.prompts().dismiss();
    assertThat(text()).isEqualTo(MINE);

    launcher.close(() -> {});
    answer("Don't save");
    assertThat(launcher.current().get()).isEmpty();

    restart();
    assertThat(text()).isEqualTo(LOAD);
  }

  @Test
  void aSaveThatFailsKeepsTheTabOpen() throws IOException {
    type(MINE);
    Files.delete(file);
    Files.createDirectory(file);

    project().tabs().close(pipeline());
    answer("Save");

    assertThat(prompt().title()).contains("not saved");
    assertThat(text()).isEqualTo(MINE);
  }

  @Test
  void aBrokenFileOpensWithItsError() throws IOException {
    Files.writeString(file, "tarn: 1\nnodes: [\n");

    restart();

    assertThat(text()).isEqualTo("tarn: 1\nnodes: [\n");
    assertThat(pipeline().problems().getValue()).anyMatch(Problem::isError);
  }

  private void save() {
    pipeline().file().save(() -> {});
  }

  private void restart() {
    start();
    launcher.open(folder);
  }
}
