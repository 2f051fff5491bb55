package dev.tarn.engine.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.pipeline.SettingsFile;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * A sample project that ships with Tarn and runs offline.
 *
 * <p>Samples are class-path resources. {@code index.txt} lists their files, because a class path
 * cannot be listed, and each sample describes itself in its {@code sample.yaml}.
 *
 * @param pipeline the name of the pipeline to open first
 */
public record Sample(String name, String title, String description, String pipeline) {
  private static final String ROOT = "/dev/tarn/samples/";
  private static final String ABOUT = "/sample.yaml";

  /** The samples on the class path, the best to start with first. */
  public static List<Sample> all() {
    return index().stream().filter(file -> file.endsWith(ABOUT)).map(Sample::read).toList();
  }

  /** Makes a project in {@code folder} with this sample's files. No file there is replaced. */
  public Project create(Path folder) {
    List<String> files =
        index().stream()
            .filter(file -> file.startsWith(name + "/") && !file.endsWith(ABOUT))
            .map(file -> file.substring(name.length() + 1))
            .toList();
    Project.requireNoProject(folder);
    for (String file : files) {
      if (Files.exists(folder.resolve(file), LinkOption.NOFOLLOW_LINKS)) {
        throw TarnException.invalid(
            "The sample would replace " + folder.resolve(file) + ". Choose another folder.");
      }
    }
    for (String file : files) {
      Path target = folder.resolve(file);
      try (InputStream content = open(name + "/" + file)) {
        Files.createDirectories(Objects.requireNonNull(target.toAbsolutePath().getParent()));
        Files.copy(content, target);
      } catch (IOException e) {
        throw TarnException.cannot("write " + target, e);
      }
    }
    Project.prepare(folder);
    return Project.open(folder);
  }

  private static Sample read(String file) {
    SettingsFile about = new SettingsFile(file, text(file));
    return new Sample(
        file.substring(0, file.length() - ABOUT.length()),
        about.text("title").orElseThrow(),
        about.text("description").orElseThrow(),
        about.text("pipeline").orElseThrow());
  }

  private static List<String> index() {
    return Sample.class.getResource(ROOT + "index.txt") == null
        ? List.of()
        : text("index.txt").lines().toList();
  }

  private static String text(String file) {
    try (InputStream content = open(file)) {
      return new String(content.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw TarnException.cannot("read the samples' " + file, e);
    }
  }

  private static InputStream open(String file) throws IOException {
    InputStream content = Sample.class.getResourceAsStream(ROOT + file);
    if (content == null) {
      throw new NoSuchFileException(file);
    }
    return content;
  }
}
