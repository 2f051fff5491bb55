package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.trace.RunState;
import dev.tarn.plugins.standard.TestProject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project whose files are watched, with rows in {@code t.rows} and rejects in {@code t.bad}. */
abstract class WatchingTest {
  static final int MANY = 1 << 20;

  TestProject project;

  @BeforeEach
  void open(@TempDir Path folder) {
    project = new TestProject(folder);
  }

  @AfterEach
  void close() {
    project.close();
  }

  /** Forgets all that is not on disk. */
  void reopen() {
    Path folder = project.path("");
    project.close();
    project = new TestProject(folder);
  }

  static String watching(String settings) {
    return """
    files: {type: watch-files, %s}
    rows: {type: write-table, from: files, table: t.rows, mode: append}
    """
        .formatted(settings);
  }

  static String rejecting(String settings) {
    return watching(settings)
        + "bad: {type: write-table, from: files.rejects, table: t.bad, mode: append}";
  }

  /** Adds to a file, which has then long been still. */
  void append(String name, String text) {
    append(name, text.getBytes(UTF_8), Instant.now().minusSeconds(60));
  }

  void append(String name, byte[] bytes, Instant modified) {
    try {
      Path file = project.path(name);
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      Files.setLastModifiedTime(file, FileTime.from(modified));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  RunState run(String yaml) {
    return run(yaml, MANY);
  }

  RunState run(String yaml, int batchRows) {
    RunState state = project.stream(yaml, false, false, batchRows);
    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.DONE);
    return state;
  }

  String failure(String yaml) {
    RunState state = project.stream(yaml, false, false, MANY);
    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.FAILED);
    return state.describe();
  }

  List<String> rows() {
    return project.sql("FROM t.rows ORDER BY ALL");
  }
}
