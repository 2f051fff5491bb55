package dev.tarn.engine.plan;

import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.lake.Tables;
import dev.tarn.engine.pipeline.PipelineDocument;
import java.util.Map;
import java.util.Set;

/** What the checks of all a pipeline's nodes share. */
record PipelineFacts(
    PipelineDocument document,
    Parameters parameters,
    Graph graph,
    LakeView lake,
    Tables tables,
    Map<String, Set<String>> textColumns) {}
