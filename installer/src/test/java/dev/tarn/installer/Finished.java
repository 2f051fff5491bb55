package dev.tarn.installer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** How a process ended. */
record Finished(int status, String output, String errors) {
  /** Runs a process to its end, keeping what it prints in files under {@code scratch}. */
  static Finished run(ProcessBuilder command, Path scratch) throws IOException {
    Path output = Files.createTempFile(scratch, "output", "");
    Path errors = Files.createTempFile(scratch, "errors", "");
    Process process =
        command.redirectOutput(output.toFile()).redirectError(errors.toFile()).start();
    process.getOutputStream().close();
    int status = process.onExit().join().exitValue();
    return new Finished(status, Files.readString(output), Files.readString(errors));
  }
}
