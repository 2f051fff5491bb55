package dev.tarn.plugins.standard.file;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Rows;
import dev.tarn.engine.problem.Problem;
import dev.tarn.plugins.standard.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project whose own path would mislead a glob or a reader of partition folders. */
abstract class FileTest {
  static final String TO_FILE = "out: {type: write-file, from: rows, path: out/rows.jsonl}\n";
  static final String REJECTS =
      "bad: {type: write-file, from: rows.rejects, path: out/bad.jsonl}\n";

  Path folder;
  TestProject project;

  @BeforeEach
  void open(@TempDir Path scratch) throws IOException {
    folder = Files.createDirectories(scratch.resolve("it's [1]").resolve("k=v"));
    project = new TestProject(folder);
  }

  @AfterEach
  void close() {
    project.close();
  }

  /** A node called {@code rows}; each setting is one {@code key: value}. */
  static String read(String path, String... settings) {
    return Stream.concat(Stream.of("type: read-file", "path: '" + path + "'"), Stream.of(settings))
        .filter(setting -> !setting.isEmpty())
        .collect(joining(", ", "rows: {", "}\n"));
  }

  /** The columns with their types, and then the rows. */
  List<String> table(String pipeline) {
    Rows rows = project.preview(pipeline, "rows");
    String columns =
        rows.columns().stream()
            .map(column -> column.name() + " " + column.type().label())
            .collect(joining("|"));
    return Stream.concat(Stream.of(columns), TestProject.lines(rows).stream()).toList();
  }

  List<String> load(String name, String text, String... settings) {
    project.write(name, text);
    return table(read(name, settings));
  }

  String problems(String pipeline) {
    return project.plan(pipeline).problems().stream().map(Problem::message).collect(joining("\n"));
  }

  List<String> lines(String name) throws IOException {
    return Files.readAllLines(project.path(name));
  }

  /** More rows than a survey's sample takes, for three columns or more. */
  static String many(Function<Integer, String> row) {
    return IntStream.range(0, 11_000).mapToObj(i -> row.apply(i) + "\n").collect(joining());
  }
}
