package dev.tarn.installer;

import dev.tarn.app.cli.Cli;
import dev.tarn.app.cli.Terminal;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.project.Sample;
import java.io.IOException;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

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
