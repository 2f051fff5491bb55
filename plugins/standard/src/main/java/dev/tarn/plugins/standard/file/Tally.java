package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How well one notation reads the values of a column. */
final class Tally {
  /** With more misfits than this, a column is simply not of the notation's kind. */
  private static final int FEW = 3;

  private static final Set<String> GAPS =
      Set.of("na", "n/a", "#n/a", "null", "none", "\\n", "-", "?");

  private static final int NARROW_DECIMAL = 18;
  private static final int WIDE_DECIMAL = 38;

  /** More places than this come from floating-point arithmetic, not from money or measures. */
  private static final int MOST_PLACES = 12;

  /** A value, and where it is. */
  record Sighting(String text, String file, long line) {
    @Override
    public String toString() {
      return "%s (%s, line %s)".formatted(Reject.quote(text), file, line);
    }
  }

  private final Notation notation;
  private long fits;
  private long misfits;
  private @Nullable Sighting stray;
  private @Nullable Sighting telling;
  private boolean plain = true;
  private int whole = -1;
  private int scale;
  private boolean finite = true;
  private boolean fitsLong = true;
  private boolean fitsDouble = true;
  private final Set<Simple> moments = EnumSet.noneOf(Simple.class);

  Tally(Notation notation) {
    this.notation = notation;
  }

  /** Counts a value, which the notation read as {@code token} or could not read. */
  void add(@Nullable Token token, Value.Scalar value, Entry.Row row) {
    if (token == null) {
      misfits += isGap(value.text()) ? 0 : 1;
      if (stray == null) {
        stray = new Sighting(value.text(), row.file(), row.line());
      }
      return;
    }
    fits++;
    plain &= token.plain();
    if (telling == null && !token.neutral()) {
      telling = new Sighting(value.text(), row.file(), row.line());
    }
    switch (token) {
      case Numeral number -> {
        whole = Math.max(whole, number.whole());
        scale = Math.max(scale, number.scale());
        finite &= number.isFinite();
        fitsLong = fitsLong && scale == 0 && number.fits(Simple.BIGINT);
        fitsDouble = fitsDouble && number.fitsDouble();
      }
      case Moment moment ->
          moments.add(moment.fits(moment.type()) ? moment.type() : Simple.VARCHAR);
      case Token.Truth _ -> {}
    }
  }

  /** What decides a type, as plain data. Its form is part of the stored format. */
  record Kept(
      long fits,
      long misfits,
      @Nullable Sighting stray,
      @Nullable Sighting telling,
      int whole,
      int scale,
      boolean finite,
      boolean fitsLong,
      boolean fitsDouble,
      List<Simple> moments) {}

  Kept kept() {
    return new Kept(
        fits,
        misfits,
        stray,
        telling,
        whole,
        scale,
        finite,
        fitsLong,
        fitsDouble,
        List.copyOf(moments));
  }

  void restore(Kept kept) {
    fits = kept.fits();
    misfits = kept.misfits();
    stray = kept.stray();
    telling = kept.telling();
    whole = kept.whole();
    scale = kept.scale();
    finite = kept.finite();
    fitsLong = kept.fitsLong();
    fitsDouble = kept.fitsDouble();
    moments.addAll(kept.moments());
  }

  /** Whether a text is a usual way to say that a value is missing. Any number of them are few. */
  static boolean isGap(String text) {
    return text.length() <= 4 && GAPS.contains(Sql.fold(text));
  }

  Notation notation() {
    return notation;
  }

  long fits() {
    return fits;
  }

  boolean readsAll() {
    return stray == null;
  }

  boolean isHopeless() {
    return misfits > FEW;
  }

  boolean isPlain() {
    return plain;
  }

  /** The first value that it could not read, if those are few and it read the most. */
  Optional<Sighting> stray() {
    return isHopeless() || fits < Math.max(1, misfits)
        ? Optional.empty()
        : Optional.ofNullable(stray);
  }

  /** The first value that it read and that depends on the notation. */
  Optional<Sighting> telling() {
    return Optional.ofNullable(telling);
  }

  /** The type that holds every value read exactly, which may be none but text. */
  DataType type() {
    return switch (notation) {
      case Notation.Truths _ -> Simple.BOOLEAN;
      case Notation.Numbers _ -> numberType();
      case Notation.Dates _, Notation.DatePattern _, Notation.Times _ ->
          moments.equals(Set.of(Simple.DATE, Simple.TIMESTAMP))
              ? Simple.TIMESTAMP
              : moments.size() == 1 ? moments.iterator().next() : Simple.VARCHAR;
    };
  }

  private DataType numberType() {
    if (whole < 0) {
      return Simple.VARCHAR;
    }
    if (fitsLong) {
      return Simple.BIGINT;
    }
    int digits = whole + scale;
    if (finite && digits <= WIDE_DECIMAL && (scale <= MOST_PLACES || !fitsDouble)) {
      return new DataType.Decimal(digits <= NARROW_DECIMAL ? NARROW_DECIMAL : WIDE_DECIMAL, scale);
    }
    return fitsDouble ? Simple.DOUBLE : Simple.VARCHAR;
  }
}
