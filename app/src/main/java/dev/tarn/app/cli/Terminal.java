package dev.tarn.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Optional;

/**
 * Where a command reads and writes.
 *
 * @param interactive whether a person is watching, so that progress can be drawn in place
 */
public record Terminal(InputStream in, PrintWriter out, PrintWriter err, boolean interactive) {
  /** The process's own streams, always in UTF-8. */
  public static Terminal system() {
    return new Terminal(
        System.in,
        new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
        new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Optional.ofNullable(System.console()).filter(java.io.Console::isTerminal).isPresent()
            && !"dumb".equals(System.getenv("TERM")));
  }
}
