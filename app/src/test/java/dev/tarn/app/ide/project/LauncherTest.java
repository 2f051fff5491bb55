package dev.tarn.app.ide.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.prompt.TextPrompt;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class LauncherTest extends ProjectFixture {
  @Test
  void openingAndClosingWriteNothingIntoTheProject() throws IOException {
    Path other = Project.create(home.resolve("other")).folder();
    Files.copy(file, other.resolve("pipelines/load.yaml"));
    Files.copy(folder.resolve("data/orders.csv"), other.resolve("data/orders.csv"));
    Map<Path, Optional<Stamp>> before = stamps(other);

    launcher.open(other);
    assertThat(pipeline().editor().plan().get().orElseThrow().isRunnable()).isTrue();
    launcher.close(() -> {});

    assertThat(stamps(other)).isEqualTo(before);
    assertThat(services.preferences().recent().getValue()).containsExactly(other, folder);
  }

  @Test
  void aNewProjectHasAnEmptyPipelineReady() {
    launcher.create();
    assertThat(((TextPrompt) prompt()).text().get())
        .isEqualTo(home.resolve("Tarn/my-project").toString());
    assertThat(enter(folder.toString()).error().get()).contains("a project already");

    enter("~/work/new");

    assertThat(project().workspace().project().folder()).isEqualTo(home.resolve("work/new"));
    assertThat(titles()).containsExactly("main");
    assertThat(pipeline().editor().pipeline().nodes()).isEmpty();
    assertThat(services.prompts().current().get()).isEmpty();
  }

  @Test
  void aDroppedFileNamesTheProjectAndItsPipeline() throws IOException {
    List<String> ready = new ArrayList<>();

    launcher.startWith(
        Files.writeString(home.resolve("Sales 2026.csv"), "a\n1\n"), () -> ready.addAll(titles()));
    services.prompts().submit((TextPrompt) prompt());

    assertThat(ready).containsExactly("sales-2026");
    assertThat(home.resolve("Tarn/sales-2026/pipelines/sales-2026.yaml")).exists();
  }

  @Test
  void aPlainFolderBecomesAProjectOnlyIfTheUserAgrees() throws IOException {
    Path plain = Files.createDirectory(home.resolve("plain"));

    launcher.open(plain);
    assertThat(plain).isEmptyDirectory();
    answer("Make it a project");

    assertThat(project().workspace().project().folder()).isEqualTo(plain);
  }

  @Test
  void aRecentProjectThatHasGoneCanBeForgotten() {
    services.preferences().remember(home.resolve("gone"));

    launcher.open(home.resolve("gone"));
    answer("Remove from recent");

    assertThat(services.preferences().recent().getValue()).containsExactly(folder);
  }

  @Test
  void tabsComeBackInTheirOrder() {
    project().tabs().openTable(TableName.parse("shop.orders"));
    project().pipelines().start("second", _ -> {});
    project().tabs().step(-1);
    launcher.close(() -> {});

    start();
    launcher.open(folder);

    assertThat(titles()).containsExactly("load", "shop.orders", "second");
    assertThat(project().tabs().active().get().map(EditorTab::title)).contains("shop.orders");
  }

  @Test
  void pipelinesAreDuplicatedRenamedAndDeleted() {
    type(LOAD + "# unsaved\n");
    project().pipelines().duplicate(file);
    assertThat(enter("LOAD").error().get()).contains("already");
    assertThat(enter("../out").error().get()).contains("letters");
    enter("copy");
    project().pipelines().rename(file);
    enter("daily");

    assertThat(titles()).containsExactlyInAnyOrder("copy", "daily");
    assertThat(project().contents().get().pipelines())
        .hasSize(2)
        .allSatisfy(path -> assertThat(path).hasContent(LOAD + "# unsaved\n"));

    project().pipelines().delete(file.resolveSibling("copy.yaml"));
    answer("Delete");

    assertThat(titles()).containsExactly("daily");
    assertThat(project().contents().get().pipelines())
        .containsExactly(file.resolveSibling("daily.yaml"));
  }

  @Test
  void aChangedDataFileIsPlannedAgainWhereverItLies() throws IOException {
    Path outside = Files.writeString(home.resolve("outside.csv"), "a\n1\n");
    type(LOAD.replace("data/orders.csv", "../outside.csv"));
    project().refresh();

    writeOutside(outside, "a,b\n1,2\n");

    assertThat(pipeline().editor().plan().get().orElseThrow().inputs("store").getFirst().columns())
        .extracting(Column::name)
        .containsExactly("a", "b");
  }

  private static Map<Path, Optional<Stamp>> stamps(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.collect(Collectors.toMap(path -> path, Stamp::of));
    }
  }
}
