package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import java.util.Optional;

/** Patterns for spellings that DuckDB is sure to cast to the value that a reading would give. */
final class Spellings {
  private static final String DATE =
      "(\\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
          + "|(\\d\\d(0[48]|[2468][048]|[13579][26])|2000)-02-29)";
  private static final String TIME = "([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,6})?";
  private static final String OFFSET = "(Z|[-+](0\\d|1[0-4])(:[0-5]\\d)?)";

  private Spellings() {}

  /** The pattern, if there is one. A double's does not limit its digits. */
  static Optional<String> of(Reading.Typed reading) {
    if (reading.notation() instanceof Notation.DatePattern) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (reading.type()) {
          case DataType.Decimal(int precision, int scale) ->
              whole(precision - scale) + (scale == 0 ? "" : "(\\.\\d{1," + scale + "})?");
          case Simple.TINYINT -> whole(2);
          case Simple.SMALLINT -> whole(4);
          case Simple.INTEGER -> whole(9);
          case Simple.BIGINT -> whole(18) + "|[1-8]\\d{18}";
          case Simple.DOUBLE -> whole(38) + "(\\.\\d+)?|-?\\d(\\.\\d+)?[eE][-+]\\d\\d?";
          case Simple.BOOLEAN -> "true|false|True|False|TRUE|FALSE";
          case Simple.DATE -> DATE;
          case Simple.TIME -> TIME;
          case Simple.TIMESTAMP -> DATE + "([T ]" + TIME + ")?";
          case Simple.TIMESTAMPTZ -> DATE + "[T ]" + TIME + OFFSET;
          default -> null;
        });
  }

  private static String whole(int digits) {
    return digits == 0 ? "-?0" : "-?(0|[1-9]\\d{0," + (digits - 1) + "})";
  }
}
