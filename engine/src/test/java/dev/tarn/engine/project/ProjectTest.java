package dev.tarn.engine.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectTest {
  @TempDir Path folder;

  @Test
  void aNewProjectIsFoundFromInsideAndNotMadeTwice() {
    Path home = folder.resolve("no #1 顧客");
    Project.create(home);
    Project project = Project.open(home.resolve("data"));
    assertThat(project.folder()).isEqualTo(home);
    assertThat(project.name()).isEqualTo("no #1 顧客");
    assertThat(project.zone()).isEqualTo(ZoneId.of("UTC"));
    assertThat(project.memoryLimit()).isEmpty();
    assertThat(home.resolve(".gitignore")).hasContent("/lake/\n/.tarn/\n");
    assertThatThrownBy(() -> Project.create(home)).hasMessageContaining("a project already");
    assertThatThrownBy(() -> Project.open(folder)).hasMessageContaining("tarn init");
    assertThatThrownBy(() -> Project.open(home.resolve("typo"))).hasMessageContaining("no folder");
  }

  @Test
  void anIgnoreFileIsAddedTo() throws IOException {
    Files.writeString(folder.resolve(".gitignore"), "*.log\r\nlake/");
    Project.create(folder);
    assertThat(Files.readString(folder.resolve(".gitignore")))
        .isEqualTo("*.log\r\nlake/\r\n/.tarn/\r\n");
  }

  @Test
  void openingReadsTheSettingsAndWritesNothing() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("tarn.yaml"), "tarn: 1\ntime-zone: Europe/Oslo\nmemory-limit: 1.5 GiB");
    Project project = Project.open(folder);
    assertThat(project.zone()).isEqualTo(ZoneId.of("Europe/Oslo"));
    assertThat(project.memoryLimit()).contains("1.5 GiB");
    assertThat(project.pipelines()).isEmpty();
    assertThat(folder.toFile().listFiles()).containsExactly(file.toFile());
  }

  @ParameterizedTest
  @CsvSource({
    "'name: a', 1, tarn: 1",
    "'name: a|tarn: 2', 2, Update Tarn",
    "'tarn: 1|timezone: UTC', 2, Did you mean time-zone?",
    "'tarn: 1|time-zone: Europe/Olso', 2, Did you mean Europe/Oslo?",
    "'tarn: 1|time-zone: GMT+2', 2, not the name of a time zone",
    "'tarn: 1||memory-limit: 4', 3, such as 512MB",
    "'tarn: 1|memory-limit: 0GB', 2, such as 512MB",
    "'tarn: 1|name: [a]', 2, single value",
    "'tarn: 1|name: a: b', 2, quotes",
  })
  void aBadSettingNamesItsLine(String text, int line, String advice) throws IOException {
    Files.writeString(folder.resolve("tarn.yaml"), text.replace('|', '\n'));
    assertThatThrownBy(() -> Project.open(folder))
        .hasMessageContainingAll("tarn.yaml:" + line + ": ", advice);
  }

  @Test
  void pipelinesAreFoundByNameOrPath() throws IOException {
    Project project = Project.create(folder);
    for (String name : new String[] {"load-more.yml", "load.yaml", ".hidden.yaml", "notes.txt"}) {
      Files.writeString(project.pipelinesFolder().resolve(name), "tarn: 1");
    }
    Path load = project.pipelinesFolder().resolve("load.yaml");
    assertThat(project.pipelines()).map(Project::pipelineName).containsExactly("load", "load-more");
    for (String spelling :
        new String[] {"load", "load.yaml", "pipelines/load.yaml", load.toString()}) {
      assertThat(project.pipeline(spelling)).isEqualTo(load);
    }
    assertThatThrownBy(() -> project.pipeline("pipelines/laod.yaml"))
        .hasMessageContaining("mean load?");
    assertThat(project.relative(load)).isEqualTo("pipelines/load.yaml");
    assertThat(project.relative(folder.resolve("../x"))).doesNotContain("..");
    assertThat(project.read(load).problems()).isEmpty();
    Files.write(load, new byte[] {(byte) 0xE9, '!'});
    assertThatThrownBy(() -> project.read(load)).hasMessageContaining("not UTF-8");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anAtomicWriteKeepsLinksAndPermissions() throws IOException {
    Path file = folder.resolve("new/file");
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("new/file"));
    AtomicFile.write(link, "first");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw--w----"));
    AtomicFile.write(link, "😀");
    assertThat(link).isSymbolicLink();
    assertThat(Files.readString(file)).isEqualTo("😀");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw--w----");
  }

  @Test
  void aFailedWriteLeavesNothingBehind() throws IOException {
    Path inTheWay = Files.createDirectories(folder.resolve("file/inner")).getParent();
    assertThatThrownBy(() -> AtomicFile.write(inTheWay, "text"))
        .hasMessageContaining("Cannot write");
    assertThat(folder.toFile().list()).containsExactly("file");
  }
}
