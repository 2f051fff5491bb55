package dev.tarn.engine.plan;

import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import java.util.List;

/** A pipeline has errors that stand in the way. The message gives the first. */
public final class InvalidPipeline extends TarnException {
  private static final long serialVersionUID = 1L;

  private final transient PipelineDocument document;
  private final transient List<Problem> problems;

  public InvalidPipeline(PipelineDocument document, List<Problem> problems) {
    super(Kind.INVALID, first(problems), null);
    this.document = document;
    this.problems = List.copyOf(problems);
  }

  public PipelineDocument document() {
    return document;
  }

  public List<Problem> problems() {
    return problems;
  }

  private static String first(List<Problem> problems) {
    Problem problem = problems.stream().filter(Problem::isError).findFirst().orElseThrow();
    return switch (problem.place()) {
      case Place.InNode place -> place.node() + ": " + problem.message();
      case Place.InFile place -> "Line " + place.line() + ": " + problem.message();
    };
  }
}
