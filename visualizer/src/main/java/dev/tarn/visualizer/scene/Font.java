package dev.tarn.visualizer.scene;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A typeface in a size, which can measure text on any thread. */
public record Font(Typeface face, double size) {
  public static final Font BODY = new Font(Typeface.REGULAR, 13);
  public static final Font STRONG = new Font(Typeface.STRONG, 13);
  public static final Font SMALL = new Font(Typeface.REGULAR, 11);
  public static final Font HEADING = new Font(Typeface.STRONG, 11);
  public static final Font CODE = new Font(Typeface.MONO, 11);

  private static final String ELLIPSIS = "…";

  /** Absorbs rounding, so that text fits a box that was sized for it. */
  private static final double SLACK = 0.01;

  public Font sized(double newSize) {
    return new Font(face, newSize);
  }

  public double lineHeight() {
    return Math.ceil(size * 1.35);
  }

  public double width(String text) {
    double width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      width += advance(text, i);
    }
    return width;
  }

  /** The text, or as much of its start as fits with an ellipsis, or nothing. */
  public String elide(String text, double width) {
    if (fitting(text, width) == text.length()) {
      return text;
    }
    int end = fitting(text, width - width(ELLIPSIS));
    return end == 0 ? "" : text.substring(0, end).stripTrailing() + ELLIPSIS;
  }

  /** The text broken into at most that many lines, of which the last may be elided. */
  public List<String> wrap(String text, double width, int maxLines) {
    List<String> lines = new ArrayList<>();
    BreakIterator breaks = BreakIterator.getLineInstance(Locale.ROOT);
    String rest = text.strip();
    while (!rest.isEmpty()) {
      int end = fitting(rest, width);
      if (end == rest.length() || end == 0 || lines.size() + 1 >= maxLines) {
        lines.add(elide(rest, width));
        break;
      }
      breaks.setText(rest);
      int word = rest.charAt(end) == ' ' ? end : breaks.preceding(end + 1);
      int cut = word > 0 ? word : end;
      lines.add(rest.substring(0, cut).strip());
      rest = rest.substring(cut).strip();
    }
    return lines;
  }

  /** The length of the longest start of the text that fits. */
  private int fitting(String text, double width) {
    double left = width + SLACK;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      left -= advance(text, i);
      if (left < 0) {
        return i;
      }
    }
    return text.length();
  }

  private double advance(String text, int index) {
    return size * face.advance(Form.Text.printable(text.codePointAt(index)));
  }
}
