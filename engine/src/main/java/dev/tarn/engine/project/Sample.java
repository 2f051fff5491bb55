package dev.tarn.engine.project;

import java.nio.file.Path;
import java.util.List;

/**
 * A sample project that ships with Tarn and runs offline.
 *
 * @param pipeline the name of the pipeline to open first
 */
public record Sample(String name, String title, String description, String pipeline) {
  public static List<Sample> all() {
    throw new UnsupportedOperationException();
  }

  /** Makes a project in {@code folder} with this sample's files. */
  public Project create(Path folder) {
    throw new UnsupportedOperationException();
  }
}
