package dev.tarn.app.ide.code;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A pipeline's text as an editor shows it. Every index here is one of the shown text. */
final class YamlModel {
  /** A problem, with its characters and its line, counted from 1. */
  record Located(Problem problem, Span span, int line) {}

  private final PipelineEditor editor;
  private PipelineDocument document;
  private FileText text;

  YamlModel(PipelineEditor editor) {
    this.editor = editor;
    document = editor.document().get();
    text = new FileText(document.text());
  }

  String text() {
    return current().shown();
  }

  void edit(String shown) {
    editor.replaceText("yaml", current().edited(shown));
  }

  Span span(Place place) {
    return current().toShown(document.span(place));
  }

  Optional<String> nodeAt(int index) {
    int inFile = current().toFile(index);
    return document.nodeAt(inFile);
  }

  /** The text's own mistakes show at once; the planner's, when it has caught up. */
  List<Located> problems() {
    PipelineDocument now = editor.document().get();
    List<Problem> problems = new ArrayList<>(now.problems());
    editor.plan().get().stream()
        .filter(_ -> now.isEditable())
        .flatMap(
            plan ->
                plan.problems().stream()
                    .filter(problem -> !plan.document().problems().contains(problem)))
        .filter(
            problem ->
                !(problem.place() instanceof Place.InNode place)
                    || now.pipeline().node(place.node()).isPresent())
        .forEach(problems::add);
    return problems.stream()
        .map(
            problem ->
                new Located(problem, visible(span(problem.place())), now.line(problem.place())))
        .sorted(Comparator.comparingInt(Located::line))
        .toList();
  }

  /** A place between characters or at a line's end is underlined on the character before it. */
  private Span visible(Span span) {
    String shown = text();
    int start = span.start();
    int end = Math.min(shown.length(), Math.max(span.end(), start + 1));
    while (start > 0 && shown.substring(start, end).isBlank()) {
      start--;
    }
    return new Span(start, end);
  }

  private FileText current() {
    PipelineDocument now = editor.document().get();
    if (!now.equals(document)) {
      document = now;
      text = new FileText(now.text());
    }
    return text;
  }
}
