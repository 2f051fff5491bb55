package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.problem.TarnException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Turns the evidence about an input's columns into readings. */
final class Judge {
  private static final Pattern SHORT_DATE =
      Pattern.compile("\\d\\d?([-/])(\\d\\d?|[A-Za-z]{3})\\1\\d\\d( .*)?|\\d\\d\\.\\d\\d\\.\\d\\d");

  private static final Pattern WITH_UNIT =
      Pattern.compile("-?\\p{Sc} ?-?\\d[\\d.,]*|-?\\d[\\d.,]*\\h?[%\\p{Sc}]");

  private final boolean delimited;

  /** Whether the delimiter is that of places that write decimal commas. */
  private final boolean semicolons;

  private final Consumer<Findings.Doubt> doubts;

  /** The notations that some column has shown to be right where their rivals are not. */
  private final Set<Notation> proven = new HashSet<>();

  /** Weighs all the columns together, since one can settle another's notation. */
  Judge(List<Evidence> columns, List<CsvLayout> layouts, Consumer<Findings.Doubt> doubts) {
    this.delimited = !layouts.isEmpty();
    this.semicolons = layouts.stream().anyMatch(layout -> layout.delimiter() == ';');
    this.doubts = doubts;
    for (Evidence column : columns) {
      List<Tally> able = able(column);
      if (able.size() == 1 && able.getFirst().telling().isPresent()) {
        proven.add(able.getFirst().notation());
      }
    }
  }

  /** The tallies that read every value, of the first kind of notation that has any. */
  private static List<Tally> able(Evidence evidence) {
    List<Tally> able = evidence.tallies().stream().filter(Tally::readsAll).toList();
    return able.stream()
        .filter(tally -> tally.notation().getClass().isInstance(able.getFirst().notation()))
        .toList();
  }

  /** The reading that loses nothing of the values seen. */
  Reading guess(String name, Evidence evidence) {
    if (evidence.isShapeless()) {
      return new Reading.Json();
    }
    if (evidence.items().isPresent()) {
      return new Reading.Items(guess(name, evidence.items().get()));
    }
    if (evidence.fields().isPresent()) {
      return guessFields(name, evidence.fields().get());
    }
    if (evidence.firstScalar().isEmpty()) {
      return Reading.Undecided.UNSEEN;
    }
    List<Tally> able = able(evidence);
    if (able.isEmpty()) {
      explainText(name, evidence);
      return new Reading.Text();
    }
    Optional<Tally> chosen = choose(able);
    if (chosen.isEmpty()) {
      Findings.Doubt doubt = ambiguity(name, able.getFirst());
      doubts.accept(
          new Findings.Doubt(
              doubt.setting(), doubt.message() + " Until then, it is read as text."));
      return new Reading.Undecided(able.stream().map(Tally::notation).toList());
    }
    DataType type = chosen.get().type();
    return type == Simple.VARCHAR ? new Reading.Text() : typed(type, chosen.get(), able, false);
  }

  private Reading guessFields(String name, Map<String, Evidence> fields) {
    List<String> keys = List.copyOf(fields.keySet());
    if (keys.isEmpty() || !Names.distinct(keys).equals(keys)) {
      return new Reading.Json();
    }
    Map<String, Reading> readings = new LinkedHashMap<>();
    fields.forEach((key, field) -> readings.put(key, guess(name + "." + key, field)));
    return new Reading.Fields(readings);
  }

  /**
   * The reading for a type that the user gave.
   *
   * @throws TarnException if there is none, or the values can be read in two ways
   */
  Reading declare(String name, DataType type, Evidence evidence) {
    return switch (type) {
      case Simple.VARCHAR -> new Reading.Text();
      case Simple.JSON -> new Reading.Json();
      case Simple.UUID -> new Reading.Identifier();
      case Simple.BLOB, Simple.INTERVAL -> throw unreadable(name, type);
      case Simple _, DataType.Decimal _ -> declareScalar(name, type, evidence);
      case DataType.ListOf list when list.size().isEmpty() ->
          new Reading.Items(
              declare(name, list.element(), evidence.items().orElseGet(evidence::child)));
      case DataType.MapOf map when map.key() == Simple.VARCHAR ->
          new Reading.Lookup(declare(name, map.value(), evidence.child()));
      case DataType.Struct struct -> {
        Map<String, Evidence> seen = evidence.fields().orElse(Map.of());
        Map<String, Reading> readings = new LinkedHashMap<>();
        for (Column field : struct.fields()) {
          readings.put(
              field.name(),
              declare(
                  name + "." + field.name(),
                  field.type(),
                  seen.getOrDefault(field.name(), evidence.child())));
        }
        yield new Reading.Fields(readings);
      }
      case DataType.ListOf _, DataType.MapOf _, DataType.Other _ -> throw unreadable(name, type);
    };
  }

  private static TarnException unreadable(String name, DataType type) {
    return TarnException.invalid(
        "Column %s cannot be read as %s. Read it as varchar, and add a cast node."
            .formatted(name, type.label()));
  }

  private Reading declareScalar(String name, DataType type, Evidence evidence) {
    List<Tally> suited =
        evidence.tallies().stream().filter(tally -> suits(tally.notation(), type)).toList();
    long most = suited.stream().mapToLong(Tally::fits).max().orElseThrow();
    List<Tally> best = suited.stream().filter(tally -> tally.fits() == most).toList();
    Tally chosen =
        choose(best)
            .orElseThrow(() -> TarnException.invalid(ambiguity(name, best.getFirst()).message()));
    return typed(type, chosen, best, true);
  }

  private static boolean suits(Notation notation, DataType type) {
    boolean clock = type == Simple.TIME || type == Simple.TIMETZ;
    return switch (notation) {
      case Notation.Truths _ -> type == Simple.BOOLEAN;
      case Notation.Numbers _ -> type.isNumber();
      case Notation.Times _ -> clock;
      case Notation.Dates _, Notation.DatePattern _ ->
          !clock && !type.isNumber() && type != Simple.BOOLEAN;
    };
  }

  /** One of the rivals that read equally well, unless nothing tells them apart. */
  private Optional<Tally> choose(List<Tally> rivals) {
    Tally first = rivals.getFirst();
    List<Tally> backed =
        rivals.stream().filter(tally -> proven.contains(tally.notation())).toList();
    if (rivals.size() == 1 || first.telling().isEmpty()) {
      return Optional.of(backed.size() == 1 ? backed.getFirst() : first);
    }
    // Outside the world of semicolons, 1.234 is a fraction unless the file has decimal commas.
    boolean fraction =
        !semicolons
            && first.notation() instanceof Notation.Numbers
            && first.telling().get().text().contains(".");
    if (fraction) {
      return proven.contains(rivals.getLast().notation()) ? Optional.empty() : Optional.of(first);
    }
    return backed.size() == 1 ? Optional.of(backed.getFirst()) : Optional.empty();
  }

  private Reading typed(DataType type, Tally chosen, List<Tally> rivals, boolean declared) {
    boolean settled = rivals.size() == 1 || chosen.telling().isPresent();
    boolean pointIsSure = !semicolons && chosen.notation().equals(new Notation.Numbers('.'));
    String marks = !type.isNumber() ? "/-" : pointIsSure ? "," : ",.";
    return new Reading.Typed(type, chosen.notation(), declared, settled ? "" : marks);
  }

  private static Findings.Doubt ambiguity(String name, Tally tally) {
    Tally.Sighting value = tally.telling().orElseThrow();
    String start = "In column %s, %s can be read in two ways. ".formatted(name, value);
    if (tally.notation() instanceof Notation.Numbers) {
      return new Findings.Doubt(ReadFile.DECIMAL, start + "Set decimal to \".\" or \",\".");
    }
    String mark = value.text().contains("/") ? "/" : "-";
    return new Findings.Doubt(
        ReadFile.DATE_FORMAT,
        start
            + "Set date-format, such as to "
            + "%d/%m/%Y or %m/%d/%Y".replace("/", mark)
            + (value.text().contains(":") ? ", followed by the time's own, such as %H:%M." : "."));
  }

  /** Says why a column that nearly has a type is text, unless it is plainly one of codes. */
  private void explainText(String name, Evidence evidence) {
    String first = evidence.firstScalar().orElseThrow();
    Optional<Tally.Sighting> stray =
        evidence.tallies().stream()
            .sorted(Comparator.comparingLong(Tally::fits).reversed())
            .flatMap(tally -> tally.stray().stream())
            .findFirst();
    if (stray.isPresent() && delimited && Tally.isGap(stray.get().text())) {
      doubts.accept(
          new Findings.Doubt(
              ReadFile.MISSING,
              "Column %s is read as text because of %s. If that means no value, list it under missing."
                  .formatted(name, stray.get())));
    } else if (stray.isPresent() && !stray.get().text().matches("[+0]\\d+")) {
      doubts.accept(
          new Findings.Doubt(
              ReadFile.TYPES,
              "Column %s is read as text because of %s. Give it a type under types, and connect the rejects port to set such rows aside."
                  .formatted(name, stray.get())));
    } else if (WITH_UNIT.matcher(first).matches()) {
      doubts.accept(
          new Findings.Doubt(
              ReadFile.TYPES,
              "Column %s is read as text because %s has a unit. To compute with it, remove the unit in a derive node; to keep it, give it the type varchar."
                  .formatted(name, Reject.quote(first))));
    } else if (SHORT_DATE.matcher(first).matches()) {
      doubts.accept(
          new Findings.Doubt(
              ReadFile.DATE_FORMAT,
              "Column %s is read as text. If %s is a date, set date-format, such as to %s."
                  .formatted(name, Reject.quote(first), "%d/%m/%y")));
    }
  }
}
