package dev.tarn.installer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.project.Sample;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleFilesTest {
  private static final Path SOURCES = Path.of("../sample-projects");

  @TempDir Path folder;

  @Test
  void theIndexListsEverySampleAndEveryFile() {
    assertThat(Sample.all())
        .map(Sample::name)
        .containsExactlyInAnyOrder(
            SOURCES
                .toFile()
                .list((parent, name) -> new File(parent, name + "/tarn.yaml").exists()));
    for (Sample sample : Sample.all()) {
      Path made = sample.create(folder.resolve(sample.name())).folder();
      assertThat(made.resolve(".gitignore")).exists();
      for (String part : Set.of("pipelines", "data")) {
        for (File source : SOURCES.resolve(sample.name()).resolve(part).toFile().listFiles()) {
          assertThat(made.resolve(part).resolve(source.getName()))
              .hasSameBinaryContentAs(source.toPath());
        }
      }
    }
  }

  @Test
  void everyNodeTypeIsShownAndEveryNodeHasAPosition() {
    Set<String> shown = new HashSet<>();
    for (Sample sample : Sample.all()) {
      Project project = sample.create(folder.resolve(sample.name()));
      for (Path file : project.pipelines()) {
        Pipeline pipeline = project.read(file).pipeline();
        pipeline.nodes().forEach(node -> shown.add(node.type()));
        assertThat(pipeline.nodes())
            .map(PipelineNode::name)
            .hasSameElementsAs(pipeline.layout().keySet());
      }
    }
    assertThat(shown).containsAll(NodeTypes.installed().ids());
  }

  @Test
  void aSampleReplacesNoFile() throws IOException {
    Path own = Files.createDirectory(folder.resolve("data")).resolve("orders.csv");
    Files.writeString(own, "mine");
    assertThatThrownBy(() -> Sample.all().getFirst().create(folder))
        .hasMessageContaining("orders.csv");
    assertThat(own).hasContent("mine");
    assertThat(folder.toFile().list()).containsExactly("data");
  }
}
