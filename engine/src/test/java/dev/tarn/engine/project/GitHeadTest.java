package dev.tarn.engine.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Git itself makes the repositories and gives the right answers. */
class GitHeadTest {
  @TempDir Path folder;

  @Test
  void theCommitIsTheOneThatGitReports() throws Exception {
    Path main = folder.resolve("main");
    Project project = Project.create(main.resolve("inner"));
    git(main, "init");
    assertThat(project.gitCommit()).isEmpty();

    git(main, "add", ".");
    git(main, "commit", "-m", "first");
    assertAgrees(project);
    git(main, "pack-refs", "--all");
    assertAgrees(project);
    git(main, "worktree", "add", "-b", "side/one", "../linked");
    git(main, "commit", "--allow-empty", "-m", "second");
    assertAgrees(project);

    Project linked = Project.open(folder.resolve("linked/inner"));
    assertAgrees(linked);
    git(main, "pack-refs", "--all");
    assertAgrees(linked);
    assertThat(linked.gitCommit()).isNotEqualTo(project.gitCommit());

    git(main, "checkout", "--detach", "HEAD~1");
    assertAgrees(project);
  }

  private void assertAgrees(Project project) throws Exception {
    assertThat(project.gitCommit()).contains(git(project.folder(), "rev-parse", "HEAD"));
  }

  private String git(Path directory, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of("git", "-c", "user.name=t", "-c", "user.email=t@t"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    builder.environment().put("GIT_CONFIG_GLOBAL", folder.resolve("none").toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
