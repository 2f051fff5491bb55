package dev.tarn.app.ide.preferences;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * Where the IDE keeps things for one user.
 *
 * @param configuration preferences, open tabs and recovery copies
 * @param home what {@code ~} stands for, and where new projects are proposed
 */
public record UserFolders(Path configuration, Path home) {
  /** The folders that an operating system, by Java's name for it, sets aside for this. */
  public static UserFolders of(String system, Map<String, String> environment, Path home) {
    Function<String, Optional<Path>> variable =
        name -> Optional.ofNullable(environment.get(name)).map(Path::of).filter(Path::isAbsolute);
    Path configuration;
    if (system.startsWith("Windows")) {
      configuration =
          variable.apply("APPDATA").orElse(home.resolve("AppData", "Roaming")).resolve("Tarn");
    } else if (system.startsWith("Mac")) {
      configuration = home.resolve("Library", "Application Support", "Tarn");
    } else {
      configuration =
          variable.apply("XDG_CONFIG_HOME").orElse(home.resolve(".config")).resolve("tarn");
    }
    return new UserFolders(configuration, home);
  }

  public Path preferences() {
    return configuration.resolve("preferences.properties");
  }

  /** The file that lists a project's open tabs. */
  public Path tabs(Path project) {
    return state(project, "tabs");
  }

  /** A file of {@link StoredValues} about a project. */
  public Path state(Path project, String name) {
    return stateOf(project).resolve(name + ".properties");
  }

  /** The folder of a project's recovery copies, each named as its pipeline's file is. */
  public Path recovery(Path project) {
    return stateOf(project).resolve("recovery");
  }

  private Path stateOf(Path project) {
    UUID key = UUID.nameUUIDFromBytes(project.toString().getBytes(StandardCharsets.UTF_8));
    return configuration.resolve("projects", key.toString());
  }
}
