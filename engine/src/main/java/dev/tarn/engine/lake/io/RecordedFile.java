package dev.tarn.engine.lake.io;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** A local file that tells Iceberg its recorded location in place of its real one. */
public record RecordedFile(String location, Path file) implements InputFile, OutputFile {
  @Override
  public long getLength() {
    return input().getLength();
  }

  @Override
  public SeekableInputStream newStream() {
    return input().newStream();
  }

  @Override
  public boolean exists() {
    return Files.exists(file);
  }

  @Override
  public PositionOutputStream create() {
    // The file is there already, empty: it was reserved when it was named.
    return createOrOverwrite();
  }

  @Override
  public PositionOutputStream createOrOverwrite() {
    return org.apache.iceberg.Files.localOutput(file.toFile()).createOrOverwrite();
  }

  @Override
  public InputFile toInputFile() {
    return this;
  }

  private InputFile input() {
    return org.apache.iceberg.Files.localInput(file.toFile());
  }
}
