package dev.tarn.app.ide.prompt;

import java.util.List;
import java.util.function.Predicate;

/**
 * A field of a {@link PlanPrompt}.
 *
 * @param hint shown in it while it is empty
 * @param options to choose from, or for {@link Kind#TEXT} to suggest
 * @param wanted whether the field is shown, given the answers to all
 */
public record Entry(
    String label,
    Kind kind,
    String proposal,
    String hint,
    List<String> options,
    boolean required,
    Predicate<Answers> wanted) {

  /** How it is filled in. */
  public enum Kind {
    TEXT,
    CHOICE,
    /** A check box, whose answer is true or false. */
    SWITCH,
    FILE,
    /** A file to write. */
    NEW_FILE,
    FOLDER
  }

  public static Entry of(String label, Kind kind, String proposal) {
    return new Entry(label, kind, proposal, "", List.of(), true, _ -> true);
  }

  public static Entry text(String label, String proposal) {
    return of(label, Kind.TEXT, proposal);
  }

  /** Starts on {@code proposal} if that is an option, and else on the first. */
  public static Entry choice(String label, List<String> options, String proposal) {
    String first = options.contains(proposal) || options.isEmpty() ? proposal : options.getFirst();
    return of(label, Kind.CHOICE, first).suggesting(options);
  }

  public static Entry flag(String label, boolean proposal) {
    return of(label, Kind.SWITCH, Boolean.toString(proposal));
  }

  public Entry hinting(String text) {
    return new Entry(label, kind, proposal, text, options, required, wanted);
  }

  /** One that may be left empty; {@code text} says what that means. */
  public Entry optional(String text) {
    return new Entry(label, kind, proposal, text, options, false, wanted);
  }

  public Entry suggesting(List<String> values) {
    return new Entry(label, kind, proposal, hint, values, required, wanted);
  }

  public Entry onlyIf(Predicate<Answers> condition) {
    return new Entry(label, kind, proposal, hint, options, required, condition);
  }
}
