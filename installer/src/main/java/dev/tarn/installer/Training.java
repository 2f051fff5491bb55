package dev.tarn.installer;

import static java.util.stream.Collectors.joining;

import dev.tarn.app.cli.Cli;
import dev.tarn.app.cli.Terminal;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.project.Sample;
import java.io.IOException;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Does what people usually do with Tarn, so that the JVM can note which classes that takes. */
final class Training {
  private Training() {}

  /** Takes an empty folder to work in. */
  static void main(String[] arguments) throws IOException {
    Project project = Sample.all().getFirst().create(Path.of(arguments[0]));
    tarn(project, "--help");
    for (Path pipeline : project.pipelines()) {
      tarn(project, "check", pipeline.toString());
      tarn(project, "run", pipeline.toString());
    }
    tarn(project, "sql", "SHOW TABLES");
    loadWideFile(project);
    loadJavaFx();
    System.exit(0);
  }

  private static void tarn(Project project, String... arguments) {
    var command = new ArrayList<>(List.of("-C", project.folder().toString()));
    command.addAll(List.of(arguments));
    if (Cli.run(command, Terminal.system(), _ -> {}) != 0) {
      throw new IllegalStateException("Failed: tarn " + command);
    }
  }

  /**
   * Many columns take the path of large files, through Arrow, without the time that one would take.
   */
  private static void loadWideFile(Project project) throws IOException {
    String names = IntStream.range(0, 200).mapToObj(i -> "c" + i).collect(joining(","));
    Files.writeString(
        project.dataFolder().resolve("wide.csv"),
        names + "\na,2026-03-01,2026-03-01 08:00:00,1.5" + ",1".repeat(196));
    Files.writeString(
        project.pipelinesFolder().resolve("wide.yaml"),
        """
        tarn: 1
        nodes:
          rows: {type: read-file, path: data/wide.csv}
          saved: {type: write-table, from: rows, table: training.wide}
        """);
    tarn(project, "run", "wide");
  }

  /** A build may have no display to open the IDE on, so its toolkit is loaded without being run. */
  private static void loadJavaFx() throws IOException {
    for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
      if (module.name().startsWith("javafx.")) {
        Module loaded = ModuleLayer.boot().findModule(module.name()).orElseThrow();
        try (ModuleReader files = module.reference().open()) {
          files
              .list()
              .filter(file -> file.matches(".+/.+\\.class"))
              .forEach(file -> Class.forName(loaded, file.replace(".class", "").replace('/', '.')));
        }
      }
    }
  }
}
