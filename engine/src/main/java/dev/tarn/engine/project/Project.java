package dev.tarn.engine.project;

import dev.tarn.engine.pipeline.PipelineDocument;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** A project's folder and the settings in its {@code tarn.yaml}. Opening one writes nothing. */
public final class Project {
  private Project() {}

  /** Opens the project in {@code folder} or in the nearest folder above it. */
  public static Project open(Path folder) {
    throw new UnsupportedOperationException();
  }

  /** Makes an empty project. The folder may exist and hold other files, but not a project. */
  public static Project create(Path folder) {
    throw new UnsupportedOperationException();
  }

  /** The absolute path of the project's folder. */
  public Path folder() {
    throw new UnsupportedOperationException();
  }

  public String name() {
    throw new UnsupportedOperationException();
  }

  public ZoneId zone() {
    throw new UnsupportedOperationException();
  }

  /** The most memory that queries may use before they spill to disk, such as {@code 2GB}. */
  public Optional<String> memoryLimit() {
    throw new UnsupportedOperationException();
  }

  public Path lakeFolder() {
    return folder().resolve("lake");
  }

  /** The folder for traces and caches, which is safe to delete. It may not exist. */
  public Path scratchFolder() {
    return folder().resolve(".tarn");
  }

  public Path pipelinesFolder() {
    return folder().resolve("pipelines");
  }

  public Path dataFolder() {
    return folder().resolve("data");
  }

  /** The pipeline files, in name order. */
  public List<Path> pipelines() {
    throw new UnsupportedOperationException();
  }

  /** The file that a user means by a pipeline's name or by a path relative to the project. */
  public Path pipeline(String nameOrPath) {
    throw new UnsupportedOperationException();
  }

  /** A pipeline file's name without its ending. */
  public static String pipelineName(Path file) {
    throw new UnsupportedOperationException();
  }

  /** Reads a pipeline file. Only a file that cannot be read as text at all makes this throw. */
  public PipelineDocument read(Path file) {
    throw new UnsupportedOperationException();
  }

  /** A path as a pipeline should hold it: with forward slashes, and relative if it lies inside. */
  public String relative(Path file) {
    throw new UnsupportedOperationException();
  }

  /** The commit that the project's git repository is on, if it is in one. */
  public Optional<String> gitCommit() {
    throw new UnsupportedOperationException();
  }
}
