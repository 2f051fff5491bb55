package dev.tarn.plugins.standard.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Walks through the rows of an input's files. */
final class Cursor implements AutoCloseable {
  private final TextInput input;
  private final Cancellation cancellation;
  private CsvLayout.Overrides overrides;
  private int index = -1;
  private @Nullable Entries entries;
  private @Nullable CsvLayout layout;

  Cursor(TextInput input, Cancellation cancellation) {
    this.input = input;
    this.cancellation = cancellation;
    this.overrides = input.overrides();
  }

  /** Moves to the start of the next file, if there is one. */
  boolean nextFile() {
    close();
    if (index + 1 == input.files().size()) {
      return false;
    }
    index++;
    entries = input.reading(file(), this::open);
    return true;
  }

  private Entries open() throws IOException {
    if (!input.format().isDelimited()) {
      return JsonRows.open(file(), input);
    }
    CsvLayout found = CsvLayout.find(file(), input, overrides);
    layout = found;
    if (!found.names().isEmpty()) {
      // The first file decides for all, or one file's header could be another's row.
      overrides = overrides.withHeader(found.header());
    }
    return new CsvRows(file(), input, found);
  }

  InputFile file() {
    return input.files().get(index);
  }

  /** The current file's layout, if it is delimited. */
  Optional<CsvLayout> layout() {
    return Optional.ofNullable(layout);
  }

  /** The current file's next entry, or null at its end. */
  @Nullable Entry next() {
    cancellation.check();
    Entries open = entries;
    return open == null ? null : input.<@Nullable Entry>reading(file(), open::next);
  }

  /** The text of the row that {@link #next} gave last. */
  String text() {
    return requireNonNull(entries).text();
  }

  boolean sawPadding() {
    return requireNonNull(entries).sawPadding();
  }

  @Override
  public void close() {
    try (Entries _ = entries) {
      entries = null;
    } catch (IOException e) {
      throw TarnException.cannot("read " + file().name(), e);
    }
  }
}
