package dev.tarn.plugins.standard.file;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One way of writing values of one kind. */
sealed interface Notation {
  /** The value that {@code text} stands for, or null if it is not written this way. */
  @Nullable Token parse(String text);

  /** The notation that can read some of the same texts as other values. */
  default Optional<Notation> rival() {
    return switch (this) {
      case Numbers(char mark) -> Optional.of(new Numbers(mark == '.' ? ',' : '.'));
      case Dates(boolean dayFirst) -> Optional.of(new Dates(!dayFirst));
      case Truths _, Times _, DatePattern _ -> Optional.empty();
    };
  }

  /**
   * Reads a scalar, or gives null.
   *
   * @param declared whether the column's type was given. If not, what might be a code stays text,
   *     and so does a JSON string that holds a finite number or a truth value.
   */
  default @Nullable Token read(Value.Scalar scalar, boolean declared) {
    Token token =
        scalar.kind() == Value.Kind.NUMBER && this instanceof Numbers
            ? Numeral.ofJson(scalar.text())
            : parse(
                declared || scalar.kind() == Value.Kind.CELL
                    ? scalar.text().strip()
                    : scalar.text());
    if (token == null || declared) {
      return token;
    }
    boolean quoted =
        scalar.kind() == Value.Kind.STRING
            && (token instanceof Token.Truth
                || (token instanceof Numeral number && number.isFinite()));
    return token.doubtful() || quoted ? null : token;
  }

  /** True and false. */
  record Truths() implements Notation {
    @Override
    public @Nullable Token parse(String text) {
      return Token.Truth.parse(text);
    }
  }

  /** Numbers with this decimal mark. */
  record Numbers(char mark) implements Notation {
    @Override
    public @Nullable Token parse(String text) {
      return Numeral.parse(text, mark);
    }
  }

  /** Dates and timestamps in the common spellings. */
  record Dates(boolean dayFirst) implements Notation {
    @Override
    public @Nullable Token parse(String text) {
      return Moment.parse(text, dayFirst);
    }
  }

  /** Times of day. */
  record Times() implements Notation {
    @Override
    public @Nullable Token parse(String text) {
      return Moment.parseTime(text);
    }
  }

  /** Dates in a {@code date-format}, and in the spellings that need none. */
  record DatePattern(DateTimeFormatter formatter) implements Notation {
    @Override
    public @Nullable Token parse(String text) {
      try {
        TemporalAccessor parts = formatter.parse(text);
        return new Moment(
            LocalDate.from(parts),
            parts.query(TemporalQueries.localTime()),
            parts.query(TemporalQueries.offset()),
            true,
            false,
            false);
      } catch (DateTimeException otherSpelling) {
        Moment moment = Moment.parse(text, true);
        // A year at the end leaves the order of day and month to the format alone.
        return moment != null && !text.matches("\\d\\d?\\D\\d.*") ? moment : null;
      }
    }
  }
}
