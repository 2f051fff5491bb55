package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A pipeline's parameters, seen as one map. */
final class ParameterSlot implements DraftBinding.Slot {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}0-9_]*+");

  static DraftBinding<MapDraft> bind(PipelineEditor editor) {
    return new DraftBinding<>(
        editor,
        "params",
        new ParameterSlot(),
        listener ->
            new MapDraft(
                () -> new TextDraft(TextDraft.Form.PARAMETER, listener),
                name ->
                    NAME.matcher(name).matches()
                        ? ""
                        : "Use letters, digits and _, and start with a letter.",
                false,
                listener));
  }

  @Override
  public Optional<Value> read(Pipeline pipeline) {
    return Optional.of(new Value.Entries(new LinkedHashMap<>(pipeline.params())));
  }

  @Override
  public Pipeline write(Pipeline pipeline, Optional<Value> value) {
    Map<String, Value.Scalar> params = new LinkedHashMap<>();
    if (value.orElse(null) instanceof Value.Entries map) {
      map.entries().forEach((name, entry) -> params.put(name, (Value.Scalar) entry));
    }
    return new Pipeline(params, pipeline.nodes(), pipeline.layout());
  }
}
