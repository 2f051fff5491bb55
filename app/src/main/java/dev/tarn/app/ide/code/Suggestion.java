package dev.tarn.app.ide.code;

/**
 * Something that a field offers to type.
 *
 * @param detail a word or two beside the label, such as a type
 * @param help a line under the list while this one is chosen, or empty
 */
public record Suggestion(String label, String detail, String insert, String help) {
  public static Suggestion of(String text, String detail) {
    return new Suggestion(text, detail, text, "");
  }
}
