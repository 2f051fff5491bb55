package dev.tarn.installer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  @TempDir Path root;

  @Test
  void aReplacedPartStaysWhileAJvmThatMayUseItRuns() throws IOException {
    Path old = build("old", Instant.MAX);
    build("new", Store.beforeEveryJvm());
    Path current = build("new", Store.beforeEveryJvm());
    assertThat(old).hasContent("old");

    build("new", Instant.MAX);
    assertThat(old).doesNotExist();
    assertThat(current).hasContent("new");
  }

  @Test
  void aPartThatComesBackIsRetiredAfresh() throws IOException {
    Path first = build("first", Instant.EPOCH);
    build("second", Instant.EPOCH);
    build("first", Instant.EPOCH);
    build("second", Instant.MAX);
    assertThat(first).exists();
  }

  @Test
  void aHalfMadePartIsNeverUsed() throws IOException {
    Store.Maker failing =
        folder -> {
          Files.writeString(folder.resolve("file"), "who");
          throw new IOException("The disk is full");
        };
    assertThatIOException().isThrownBy(() -> new Store(root).part("whole", failing));
    assertThat(build("whole", Instant.EPOCH)).hasContent("whole");
  }

  private Path build(String content, Instant retiredBefore) throws IOException {
    var store = new Store(root);
    Path part = store.part(content, folder -> Files.writeString(folder.resolve("file"), content));
    store.sweep(retiredBefore);
    return part.resolve("file");
  }
}
