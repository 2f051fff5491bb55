package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Sql;
import org.jspecify.annotations.Nullable;

/** A scalar that a {@link Notation} has recognised. */
sealed interface Token permits Token.Truth, Numeral, Moment {
  /** The value as DuckDB reads it exactly. */
  String text();

  /** Whether every notation of its kind would read it the same, as with 12 or 2026-01-02. */
  boolean neutral();

  /** Whether it is spelt in the way that DuckDB's direct scan expects. */
  boolean plain();

  /** Whether it is read only if a column's type asks for it, as with 007 or yes. */
  boolean doubtful();

  /** True or false. */
  record Truth(String text, boolean doubtful) implements Token {
    @Override
    public boolean neutral() {
      return true;
    }

    @Override
    public boolean plain() {
      return !doubtful;
    }

    static @Nullable Truth parse(String text) {
      String word = Sql.fold(text);
      return switch (word) {
        case "true", "false" -> new Truth(word, false);
        case "t", "yes", "y", "1" -> new Truth("true", true);
        case "f", "no", "n", "0" -> new Truth("false", true);
        default -> null;
      };
    }
  }
}
