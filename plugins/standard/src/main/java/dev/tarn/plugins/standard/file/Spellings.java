package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import java.util.Optional;

/** Patterns for the spellings that DuckDB casts exactly as a reading would, if it can cast them. */
final class Spellings {
  private static final String WHOLE = "-?(0|[1-9]\\d*)";
  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
  private static final String TIME = "([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,6}0{0,3})?";
  private static final String OFFSET = "(Z|[-+](0\\d|1[0-7])(:?[0-5]\\d)?)";

  private Spellings() {}

  static Optional<String> of(Reading.Typed reading) {
    if (reading.notation() instanceof Notation.DatePattern) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (reading.type()) {
          case DataType.Decimal decimal ->
              WHOLE + (decimal.scale() == 0 ? "" : "(\\.\\d{1," + decimal.scale() + "})?");
          case DataType type when type.isInteger() -> WHOLE;
          case Simple.DOUBLE -> WHOLE + "(\\.\\d+)?|-?\\d(\\.\\d+)?[eE][-+]\\d\\d?";
          case Simple.BOOLEAN -> "true|false|True|False|TRUE|FALSE";
          case Simple.DATE -> DATE;
          case Simple.TIME -> TIME;
          case Simple.TIMESTAMP -> DATE + "([T ]" + TIME + ")?";
          case Simple.TIMESTAMPTZ -> DATE + "[T ]" + TIME + OFFSET;
          default -> null;
        });
  }
}
