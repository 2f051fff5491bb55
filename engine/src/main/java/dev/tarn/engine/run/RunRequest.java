package dev.tarn.engine.run;

import dev.tarn.engine.pipeline.PipelineDocument;
import java.util.Map;

/**
 * What to run.
 *
 * @param pipeline the pipeline's name
 * @param params values that replace the parameters' defaults
 * @param again whether to append even what was appended before
 */
public record RunRequest(
    String pipeline,
    PipelineDocument document,
    Map<String, String> params,
    boolean again,
    StreamOptions stream) {
  /** A run whose streams, if it has any, take the rows that there are. */
  public RunRequest(
      String pipeline, PipelineDocument document, Map<String, String> params, boolean again) {
    this(pipeline, document, params, again, StreamOptions.usual());
  }
}
