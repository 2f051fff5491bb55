package dev.tarn.app.cli;

import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import java.io.PrintWriter;
import java.util.List;

/** Shows a problem under the line of text at fault, as compilers do. */
final class Excerpts {
  private static final int MOST_CONTEXT = 70;

  private Excerpts() {}

  static void print(
      String file, PipelineDocument document, List<Problem> problems, PrintWriter out) {
    for (Problem problem : problems) {
      String node = problem.place() instanceof Place.InNode place ? place.node() + ": " : "";
      out.println(
          file
              + ":"
              + document.line(problem.place())
              + ": "
              + (problem.isError() ? "error: " : "warning: ")
              + node
              + problem.message());
      print(document.text(), document.span(problem.place()), out);
    }
  }

  /** The line on which the span starts, cut short if it is long, with the span marked. */
  static void print(String text, Span span, PrintWriter out) {
    int start = Math.min(span.start(), text.length());
    int lineStart = text.lastIndexOf('\n', start - 1) + 1;
    int lineEnd = text.indexOf('\n', start) < 0 ? text.length() : text.indexOf('\n', start);
    int from = Math.max(lineStart, start - MOST_CONTEXT);
    int to = Math.min(lineEnd, start + MOST_CONTEXT);
    String line = Cells.printable(text.substring(from, to).stripTrailing());
    if (!line.isBlank()) {
      int marked =
          Cells.width(
              Cells.printable(
                  text.substring(start, Math.clamp(span.end(), start, to)).stripTrailing()));
      out.println("    " + line);
      out.println(
          "    "
              + " ".repeat(Cells.width(Cells.printable(text.substring(from, start))))
              + "^".repeat(Math.max(1, marked)));
    }
  }

  static int line(String text, Span span) {
    return 1 + (int) text.chars().limit(span.start()).filter(c -> c == '\n').count();
  }
}
