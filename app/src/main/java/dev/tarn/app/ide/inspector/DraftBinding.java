package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.plan.Plan;
import java.util.Optional;
import java.util.function.Function;

/** Keeps a draft and one value of the pipeline in step. */
final class DraftBinding<D extends ValueDraft> implements ValueDraft.Listener {
  /** Where in a pipeline a value is kept. */
  interface Slot {
    Optional<Value> read(Pipeline pipeline);

    Pipeline write(Pipeline pipeline, Optional<Value> value);
  }

  private final PipelineEditor editor;
  private final String field;
  private final Slot slot;
  private final D draft;
  private Optional<Value> seen;
  private Optional<Value> offered;
  private boolean writing;

  DraftBinding(
      PipelineEditor editor, String field, Slot slot, Function<ValueDraft.Listener, D> drafts) {
    this.editor = editor;
    this.field = field;
    this.slot = slot;
    seen = slot.read(editor.pipeline());
    offered = Optional.empty();
    draft = drafts.apply(this);
    load();
  }

  D draft() {
    return draft;
  }

  /** Whether the file has anything but an empty value. */
  boolean isSet() {
    return slot.read(editor.pipeline())
        .filter(
            value ->
                switch (value) {
                  case Value.Scalar scalar ->
                      scalar.kind() != Value.Kind.NULL && !scalar.text().isEmpty();
                  case Value.Items list -> !list.items().isEmpty();
                  case Value.Entries map -> !map.entries().isEmpty();
                })
        .isPresent();
  }

  /** Whether a plan was made from the value as it is now, so that its problems' paths hold. */
  boolean isCheckedBy(Plan plan) {
    return slot.read(plan.document().pipeline()).equals(seen);
  }

  void clear() {
    editor.edit(pipeline -> slot.write(pipeline, Optional.empty()));
  }

  /** Follows a change made elsewhere, such as by undo. The draft's own changes leave it alone. */
  void follow() {
    Optional<Value> now = slot.read(editor.pipeline());
    if (!now.equals(seen)) {
      seen = now;
      if (!writing) {
        load();
      }
    }
  }

  @Override
  public void typed() {
    Optional<Value> value = draft.value();
    if (value.equals(offered)) {
      return;
    }
    writing = true;
    try {
      if (editor.type(field, pipeline -> slot.write(pipeline, value))) {
        offered = value;
      }
      follow();
    } finally {
      writing = false;
    }
  }

  @Override
  public void paused() {
    editor.history().endStep();
  }

  private void load() {
    draft.load(seen);
    offered = draft.value();
  }
}
