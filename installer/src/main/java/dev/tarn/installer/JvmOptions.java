package dev.tarn.installer;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Options for {@code java}, which it reads from a file however many and long they are. */
record JvmOptions(List<String> words) {
  JvmOptions with(String... more) {
    return new JvmOptions(Stream.concat(words.stream(), Stream.of(more)).toList());
  }

  /** Replaces the file in one step, since a launcher may be reading it. */
  void write(Path file) throws IOException {
    List<String> quoted =
        words.stream()
            .map(it -> '"' + it.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
            .toList();
    Charset charset = Charset.forName(System.getProperty("native.encoding"));
    Path next = Files.write(file.resolveSibling(file.getFileName() + ".next"), quoted, charset);
    Files.move(next, file, ATOMIC_MOVE);
  }
}
