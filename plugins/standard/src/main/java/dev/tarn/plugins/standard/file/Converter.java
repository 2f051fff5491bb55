package dev.tarn.plugins.standard.file;

import dev.tarn.engine.problem.Cancellation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Applies the readings that a survey found to an input's rows, one after another. */
final class Converter implements AutoCloseable {
  /** A value or a column that the survey did not foresee. */
  static final class Surprise extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Surprise(Entry.Row row) {
      super(row.file() + ", line " + row.line() + ": the row is unlike those before it.");
    }
  }

  private final TextInput input;
  private final List<Findings.Field> fields;
  private final Map<String, Integer> places = new HashMap<>();
  private final Cursor cursor;
  private List<String> lastNames = List.of();
  private int[] lastPlaces = {};

  Converter(TextInput input, Findings findings, Cancellation cancellation) {
    this.input = input;
    this.fields = findings.fields();
    this.cursor = new Cursor(input, cancellation);
    fields.forEach(field -> places.put(field.key(), places.size()));
  }

  /**
   * The next good row, with a cell for each field, or null at the end.
   *
   * @param rejects takes the bad rows before it
   * @throws Surprise if a guess was wrong
   */
  @Nullable String @Nullable [] nextRow(Consumer<Reject> rejects) {
    for (Entry entry; (entry = next()) != null; ) {
      @Nullable String[] cells = new String[fields.size()];
      Reject reject = convert(entry, cells, true);
      if (reject == null) {
        return cells;
      }
      rejects.accept(reject);
    }
    return null;
  }

  /** The next bad row, or null at the end. Guesses play no part, since they reject nothing. */
  @Nullable Reject nextReject() {
    @Nullable String[] cells = new String[fields.size()];
    for (Entry entry; (entry = next()) != null; ) {
      Reject reject = convert(entry, cells, false);
      if (reject != null) {
        return reject;
      }
    }
    return null;
  }

  private @Nullable Entry next() {
    Entry entry;
    do {
      entry = cursor.next();
    } while (entry == null && cursor.nextFile());
    return entry;
  }

  private @Nullable Reject convert(Entry entry, @Nullable String[] cells, boolean guesses) {
    if (!(entry instanceof Entry.Row row)) {
      return (Reject) entry;
    }
    List<String> names = row.members().names();
    if (!names.equals(lastNames)) {
      lastNames = names;
      lastPlaces =
          names.stream().mapToInt(name -> places.getOrDefault(input.key(name), -1)).toArray();
    }
    boolean surprised = false;
    for (int i = 0; i < lastPlaces.length; i++) {
      Value value = row.members().values().get(i);
      Findings.Field field = lastPlaces[i] < 0 ? null : fields.get(lastPlaces[i]);
      surprised |= field == null;
      if (field != null && value != null && (guesses || field.declared())) {
        try {
          cells[lastPlaces[i]] = field.reading().read(value);
        } catch (Misfit misfit) {
          if (field.declared()) {
            return Reject.ofValue(row, field.name(), value, misfit, cursor.text());
          }
          surprised = true;
        }
      }
    }
    if (surprised && guesses) {
      throw new Surprise(row);
    }
    return null;
  }

  @Override
  public void close() {
    cursor.close();
  }
}
