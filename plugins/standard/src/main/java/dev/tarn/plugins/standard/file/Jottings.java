package dev.tarn.plugins.standard.file;

import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;

/** Records as JSON, in files of a node's checkpoint. */
final class Jottings {
  private Jottings() {}

  static String text(Object value) {
    return Saved.of(value, List.of()).text();
  }

  static <T> T as(String text, Class<T> type) {
    return new Saved(text, List.of()).as(type).orElseThrow();
  }

  /** Writes a new file, and returns its name. */
  static String keep(Workbench bench, Object value) {
    String name = UUID.randomUUID() + ".json";
    try {
      Files.writeString(bench.folder().resolve(name), text(value));
    } catch (IOException e) {
      throw TarnException.cannot("write a checkpoint in " + bench.folder(), e);
    }
    return name;
  }

  static String read(Workbench bench, String name) {
    try {
      return Files.readString(bench.folder().resolve(name));
    } catch (IOException e) {
      throw TarnException.cannot("read the checkpoint in " + bench.folder(), e);
    }
  }
}
