package dev.tarn.visualizer.export;

import dev.tarn.engine.problem.TarnException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** The kinds of file that a scene can be written as. */
public enum ImageFormat {
  PNG,
  SVG,
  GIF;

  /** The format that a file's name ends in. */
  public static ImageFormat of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(format -> name.endsWith(format.ending()))
        .findFirst()
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "Cannot tell what kind of picture "
                        + file
                        + " is. End its name in .png, .svg or .gif."));
  }

  /** Such as {@code .png}. */
  public String ending() {
    return "." + name().toLowerCase(Locale.ROOT);
  }
}
