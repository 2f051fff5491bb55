package dev.tarn.engine.project;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.SettingsFile;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project's folder and the settings in its {@code tarn.yaml}. Opening one writes nothing. */
public final class Project {
  private static final String SETTINGS_FILE = "tarn.yaml";
  private static final List<String> SETTINGS = List.of("name", "time-zone", "memory-limit");
  private static final List<String> IGNORED = List.of("lake", ".tarn");
  private static final Pattern PIPELINE_ENDING =
      Pattern.compile("\\.ya?ml$", Pattern.CASE_INSENSITIVE);
  private static final Pattern MEMORY =
      Pattern.compile("(?=.*[1-9])[0-9]+(\\.[0-9]+)? ?[KMGT]i?B", Pattern.CASE_INSENSITIVE);

  /** No text within the limit on characters takes more. */
  private static final long MOST_BYTES = 12_000_000;

  private final Path folder;
  private final String name;
  private final ZoneId zone;
  private final Optional<String> memoryLimit;

  private Project(Path folder) {
    Path file = folder.resolve(SETTINGS_FILE);
    SettingsFile settings = new SettingsFile(file.toString(), text(file));
    for (String setting : settings.names()) {
      if (!SETTINGS.contains(setting)) {
        throw settings.mistake(
            setting,
            "A project has no setting " + setting + "." + Spelling.hint(setting, SETTINGS));
      }
    }
    this.folder = folder;
    this.name = settings.text("name").orElseGet(() -> folderName(folder));
    this.zone = zone(settings);
    this.memoryLimit = settings.text("memory-limit");
    if (memoryLimit.isPresent() && !MEMORY.matcher(memoryLimit.get()).matches()) {
      throw settings.mistake(
          "memory-limit",
          memoryLimit.get() + " is not an amount of memory. Write one such as 512MB or 4GB.");
    }
  }

  /** Only named zones are taken: DuckDB and Java read offsets such as GMT+2 differently. */
  private static ZoneId zone(SettingsFile settings) {
    String id = settings.text("time-zone").orElse("UTC");
    if (id.equals("UTC") || ZoneId.getAvailableZoneIds().contains(id)) {
      return ZoneId.of(id);
    }
    throw settings.mistake(
        "time-zone",
        id
            + " is not the name of a time zone."
            + Spelling.nearest(id, new TreeSet<>(ZoneId.getAvailableZoneIds()))
                .map(near -> " Did you mean " + near + "?")
                .orElse(" Write one such as UTC or Europe/Oslo."));
  }

  /** Opens the project in {@code folder} or in the nearest folder above it. */
  public static Project open(Path folder) {
    return find(folder)
        .orElseThrow(
            () ->
                TarnException.invalid(
                    folder.toAbsolutePath().normalize()
                        + " is not in a project: there is no tarn.yaml in it or above it. Make one"
                        + " with tarn init."));
  }

  /** As {@link #open}, but empty if the folder is in no project. */
  public static Optional<Project> find(Path folder) {
    Path start = folder.toAbsolutePath().normalize();
    if (!Files.isDirectory(start)) {
      throw TarnException.invalid("There is no folder " + start + ".");
    }
    for (Path candidate = start; candidate != null; candidate = candidate.getParent()) {
      if (Files.exists(candidate.resolve(SETTINGS_FILE))) {
        return Optional.of(new Project(candidate));
      }
    }
    return Optional.empty();
  }

  /** Makes an empty project. The folder may exist and hold other files, but not a project. */
  public static Project create(Path folder) {
    Path home = folder.toAbsolutePath().normalize();
    requireNoProject(home);
    prepare(home);
    AtomicFile.write(
        home.resolve(SETTINGS_FILE),
        SettingsFile.write(Map.of("name", folderName(home))) + "time-zone: UTC\n");
    return new Project(home);
  }

  /** Adds what a new project has besides its settings. */
  static void prepare(Path home) {
    try {
      Files.createDirectories(home.resolve("pipelines"));
      Files.createDirectories(home.resolve("data"));
    } catch (IOException e) {
      throw TarnException.cannot("make a project in " + home, e);
    }
    ignoreGeneratedFolders(home.resolve(".gitignore"));
  }

  static void requireNoProject(Path folder) {
    if (Files.exists(folder.resolve(SETTINGS_FILE))) {
      throw TarnException.invalid(
          folder + " is a project already. Open it, or choose another folder.");
    }
  }

  private static void ignoreGeneratedFolders(Path file) {
    String old = Files.exists(file) ? text(file) : "";
    List<String> present = old.lines().map(line -> line.strip().replaceAll("^/|/$", "")).toList();
    String lineBreak = old.contains("\r\n") ? "\r\n" : "\n";
    String added =
        IGNORED.stream()
            .filter(name -> !present.contains(name))
            .map(name -> "/" + name + "/" + lineBreak)
            .collect(joining());
    if (!added.isEmpty()) {
      AtomicFile.write(file, old + (old.isEmpty() || old.endsWith("\n") ? "" : lineBreak) + added);
    }
  }

  private static String folderName(Path folder) {
    return Objects.requireNonNullElse(folder.getFileName(), folder).toString();
  }

  /** The absolute path of the project's folder. */
  public Path folder() {
    return folder;
  }

  public String name() {
    return name;
  }

  public ZoneId zone() {
    return zone;
  }

  /** The most memory that queries may use before they spill to disk, such as {@code 2GB}. */
  public Optional<String> memoryLimit() {
    return memoryLimit;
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
    if (!Files.isDirectory(pipelinesFolder())) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(pipelinesFolder())) {
      return files
          .filter(file -> PIPELINE_ENDING.matcher(file.toString()).find())
          .filter(
              file -> !file.getFileName().toString().startsWith(".") && Files.isRegularFile(file))
          .sorted(Comparator.comparing(Project::pipelineName).thenComparing(Path::toString))
          .toList();
    } catch (IOException e) {
      throw TarnException.cannot("list " + pipelinesFolder(), e);
    }
  }

  /** The file that a user means by a pipeline's name or by a path relative to the project. */
  public Path pipeline(String nameOrPath) {
    List<Path> files = pipelines();
    return files.stream()
        .filter(file -> pipelineName(file).equals(nameOrPath))
        .findFirst()
        .or(() -> fileIn(folder, nameOrPath))
        .or(() -> fileIn(pipelinesFolder(), nameOrPath))
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "There is no pipeline "
                        + nameOrPath
                        + "."
                        + (files.isEmpty()
                            ? " The project has none in " + pipelinesFolder() + "."
                            : Spelling.hint(
                                PIPELINE_ENDING
                                    .matcher(nameOrPath.replaceFirst("^pipelines/", ""))
                                    .replaceFirst(""),
                                files.stream().map(Project::pipelineName).toList()))));
  }

  private static Optional<Path> fileIn(Path folder, String path) {
    try {
      return Optional.of(folder.resolve(path).normalize()).filter(Files::isRegularFile);
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  /** A pipeline file's name without its ending. */
  public static String pipelineName(Path file) {
    return PIPELINE_ENDING.matcher(file.getFileName().toString()).replaceFirst("");
  }

  /** Reads a pipeline file. Only a file that cannot be read as text at all makes this throw. */
  public PipelineDocument read(Path file) {
    return PipelineDocument.parse(text(folder.resolve(file)));
  }

  private static String text(Path file) {
    try {
      if (Files.size(file) > MOST_BYTES) {
        throw TarnException.invalid(file + " is too long: the limit is 4 million characters.");
      }
      return Files.readString(file);
    } catch (IOException e) {
      throw TarnException.cannot("read " + file, e);
    }
  }

  /** A path as a pipeline should hold it: with forward slashes, and relative if it lies inside. */
  public String relative(Path file) {
    Path absolute = folder.resolve(file).normalize();
    Path shown = absolute.startsWith(folder) ? folder.relativize(absolute) : absolute;
    return shown.toString().replace(File.separatorChar, '/');
  }

  /** The commit that the project's git repository is on, if it is in one. */
  public Optional<String> gitCommit() {
    return GitHead.of(folder);
  }
}
