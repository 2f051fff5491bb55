package dev.tarn.app.ide.prompt;

/** A button of a dialog or a notice. */
public record Choice(String label, Weight weight, Runnable action) {
  /** How a choice stands out. */
  public enum Weight {
    PLAIN,
    /** The one that Enter takes. */
    SUGGESTED,
    /** One that destroys something. */
    DANGEROUS
  }

  public static Choice plain(String label, Runnable action) {
    return new Choice(label, Weight.PLAIN, action);
  }

  public static Choice suggested(String label, Runnable action) {
    return new Choice(label, Weight.SUGGESTED, action);
  }

  public static Choice dangerous(String label, Runnable action) {
    return new Choice(label, Weight.DANGEROUS, action);
  }
}
