package dev.tarn.app.ide.canvas.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.app.ide.canvas.Desk;
import dev.tarn.engine.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class FileImportTest {
  @TempDir Path folder;
  private Project project;
  private FileImport importer;

  @BeforeEach
  void openProject() throws IOException {
    project = Project.create(folder.resolve("project"));
    importer = new FileImport(project, 10, Files.createDirectory(folder.resolve("temporary")));
  }

  @Test
  void aFileOfTheProjectStaysWhereItIs() {
    Path file = Desk.write(project.folder().resolve("raw/a.csv"), "a");

    assertThat(importer.bringIn(file)).isEqualTo(new FileImport.Imported(file, ""));
  }

  @Test
  void copiesWithoutOverwritingAndWithoutCopyingTwice() {
    Path mine = Desk.write(project.dataFolder().resolve("a.csv.gz"), "mine");
    Path theirs = Desk.write(folder.resolve("a.csv.gz"), "theirs");

    FileImport.Imported first = importer.bringIn(theirs);
    FileImport.Imported second = importer.bringIn(theirs);

    assertThat(first.note()).isEqualTo("Copied a.csv.gz to data/a-2.csv.gz.");
    assertThat(first.file()).hasContent("theirs").isEqualTo(second.file());
    assertThat(mine).hasContent("mine");
    assertThat(theirs).exists();
    assertThat(project.scratchFolder()).isEmptyDirectory();
  }

  @Test
  void aLargeFileIsReadInPlaceUnlessItWillNotLast() {
    Path lasting = Desk.write(folder.resolve("big.csv"), "more than ten bytes");

    assertThat(importer.bringIn(lasting).file()).isEqualTo(lasting);
    assertThat(importer.bringIn(lasting).note()).contains("read where it is");
    for (Path passing :
        List.of(folder.resolve("temporary/b.csv"), project.scratchFolder().resolve("c.csv"))) {
      assertThat(importer.bringIn(Desk.write(passing, "more than ten bytes")).file())
          .hasParent(project.dataFolder());
    }
  }

  @Test
  void saysWhyAFolderOrAMissingFileIsRefused() {
    assertThatThrownBy(() -> importer.bringIn(folder)).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> importer.bringIn(folder.resolve("gone.csv")))
        .hasMessageContaining("no such file");
  }
}
