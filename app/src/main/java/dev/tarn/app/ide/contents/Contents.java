package dev.tarn.app.ide.contents;

import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.problem.Cancellation;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * What something holds. Nothing is read until a section is looked at, and then off the UI thread.
 *
 * @param path the file's recorded path, or empty if it is not one file
 */
public record Contents(String title, String path, List<Section> sections) {
  /** One way to look at it. */
  public sealed interface Section {
    String title();
  }

  /** Rows and columns. */
  public record Grid(String title, BiFunction<RowRequest, Cancellation, Rows> rows)
      implements Section {}

  /** A JSON document. */
  public record Json(String title, Supplier<String> text) implements Section {}
}
