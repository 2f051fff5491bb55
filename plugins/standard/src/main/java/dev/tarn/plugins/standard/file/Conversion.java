package dev.tarn.plugins.standard.file;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies the readings that a survey found to a row. It is for one thread at a time. */
final class Conversion {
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
  private List<String> lastNames = List.of();
  private int[] lastPlaces = {};

  Conversion(TextInput input, List<Findings.Field> fields) {
    this.input = input;
    this.fields = fields;
    fields.forEach(field -> places.put(field.key(), places.size()));
  }

  /** For each of a file's names the place of its field, or -1. */
  int[] places(List<String> names) {
    return names.stream().mapToInt(name -> places.getOrDefault(input.key(name), -1)).toArray();
  }

  /**
   * Fills a cell for each field that a row has, or says why the row cannot be read.
   *
   * @param text gives the row as the file has it
   * @param guesses whether to read the fields whose type was guessed, which reject nothing
   * @throws Surprise if a guess was wrong
   */
  @Nullable Reject convert(
      Entry entry, Supplier<String> text, @Nullable String[] cells, boolean guesses) {
    if (!(entry instanceof Entry.Row row)) {
      return (Reject) entry;
    }
    List<String> names = row.members().names();
    if (!names.equals(lastNames)) {
      lastNames = names;
      lastPlaces = places(names);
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
            return Reject.ofValue(row, field.name(), value, misfit, text.get());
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
}
