package dev.tarn.app.ide.preferences;

import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.AtomicFile;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A small file of named strings, replaced atomically and off the UI thread. */
public final class StoredValues {
  private final Path file;
  private final Background queue;
  private final Consumer<TarnException> failed;
  private final AtomicReference<@Nullable Map<String, String>> unwritten = new AtomicReference<>();

  /** {@code queue} must keep its work in order; {@code failed} hears of writes that fail. */
  public StoredValues(Path file, Background queue, Consumer<TarnException> failed) {
    this.file = file;
    this.queue = queue;
    this.failed = failed;
  }

  /** Reads such a file on the calling thread. One that is missing or damaged holds nothing. */
  public static Map<String, String> read(Path file) {
    Properties values = new Properties();
    try (Reader reader = Files.newBufferedReader(file)) {
      values.load(reader);
    } catch (IOException | IllegalArgumentException e) {
      return Map.of();
    }
    return values.stringPropertyNames().stream()
        .collect(Collectors.toMap(name -> name, name -> values.getProperty(name, "")));
  }

  /** Writes as soon as the queue is free, skipping values already outdated. None deletes it. */
  public void write(Map<String, String> values) {
    if (unwritten.getAndSet(values) == null) {
      queue.run(() -> store(Objects.requireNonNull(unwritten.getAndSet(null))), () -> {}, failed);
    }
  }

  private void store(Map<String, String> values) {
    try {
      if (values.isEmpty()) {
        Files.deleteIfExists(file);
        return;
      }
      Properties properties = new Properties();
      properties.putAll(values);
      StringWriter text = new StringWriter();
      properties.store(text, null);
      AtomicFile.write(file, text.toString());
    } catch (IOException e) {
      throw TarnException.cannot("write " + file, e);
    }
  }
}
