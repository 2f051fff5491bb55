package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** One node's settings as drafts, with the problems that belong to each. */
final class NodeFormModel {
  /** A setting and its draft. */
  record Field(Setting<?> setting, DraftBinding<ValueDraft> binding) {}

  private final PipelineEditor editor;
  private final String type;
  private final List<Field> fields;
  private String name;
  private boolean renaming;

  NodeFormModel(PipelineEditor editor, PipelineNode node) {
    this.editor = editor;
    name = node.name();
    type = node.type();
    fields =
        editor.workspace().nodeTypes().find(type).stream()
            .flatMap(found -> found.spec().settings().stream())
            .map(this::field)
            .toList();
    refresh();
  }

  String name() {
    return name;
  }

  String type() {
    return type;
  }

  Optional<NodeSpec> spec() {
    return editor.workspace().nodeTypes().find(type).map(NodeType::spec);
  }

  Optional<PipelineNode> node() {
    return editor.pipeline().node(name).filter(node -> node.type().equals(type));
  }

  List<Field> fields() {
    return fields;
  }

  /** Whether this is still the form for what is selected. */
  boolean isCurrent() {
    return renaming
        || (editor.selection().get().node().equals(Optional.of(name)) && node().isPresent());
  }

  /** Renames the node if it can be, and leaves a selection that has moved on where it is. */
  void rename(String to) {
    if (to.isEmpty() || to.equals(name) || node().isEmpty()) {
      return;
    }
    Selection before = editor.selection().get();
    boolean selected = isCurrent();
    renaming = true;
    try {
      if (editor.rename(name, to)) {
        name = to;
      }
    } finally {
      renaming = false;
    }
    if (!selected) {
      editor.selection().set(before.within(editor.pipeline()));
    }
    refresh();
  }

  /** Follows the document and the plan. */
  void refresh() {
    if (renaming) {
      return;
    }
    for (Field field : fields) {
      DraftBinding<ValueDraft> binding = field.binding();
      binding.follow();
      if (field.setting().required() && !binding.isSet()) {
        // The form prompts for it, which is kinder than the planner's error.
        binding.draft().mark(List.of(), 1);
      } else if (editor.plan().get().filter(binding::isCheckedBy).isPresent()) {
        binding.draft().mark(problems(field.setting().name()::equals), 1);
      }
    }
  }

  /** The problems of this node whose path starts with a key; that of the whole node is empty. */
  List<Problem> problems(Predicate<String> key) {
    return editor.plan().get().stream()
        .flatMap(plan -> plan.problems().stream())
        .filter(
            problem ->
                problem.place() instanceof Place.InNode place
                    && place.node().equals(name)
                    && key.test(place.path().isEmpty() ? "" : place.path().getFirst()))
        .toList();
  }

  /** The problems that no part of the form stands for. */
  List<Problem> generalProblems() {
    List<String> unknown = unknownSettings();
    return problems(key -> !key.equals("from") && !isKnown(key) && !unknown.contains(key));
  }

  List<String> unknownSettings() {
    return node().filter(_ -> spec().isPresent()).stream()
        .flatMap(node -> node.settings().keySet().stream())
        .filter(key -> !isKnown(key))
        .toList();
  }

  List<Input> inputs() {
    return editor.plan().get().map(plan -> plan.inputs(name)).orElse(List.of());
  }

  /** The first input's columns, which are the ones that settings can name. */
  List<Column> columnsIn() {
    return node()
        .flatMap(node -> node.from().stream().findFirst())
        .flatMap(this::columns)
        .orElse(List.of());
  }

  /** The first output's columns; for a sink, those that it writes. */
  Optional<List<Column>> columnsOut() {
    return node()
        .map(node -> editor.wiring().outputs(editor.pipeline(), node))
        .flatMap(
            ports -> columns(new PortRef(name, ports.isEmpty() ? PortRef.MAIN : ports.getFirst())));
  }

  Optional<List<Column>> columns(PortRef output) {
    return editor.plan().get().flatMap(plan -> plan.columns(output));
  }

  /** The outputs that could become an input. */
  List<PortRef> connectable() {
    Pipeline pipeline = editor.pipeline();
    return pipeline.nodes().stream()
        .flatMap(
            node ->
                editor.wiring().outputs(pipeline, node).stream()
                    .map(port -> new PortRef(node.name(), port)))
        .filter(output -> editor.wiring().refusal(pipeline, output, name).isEmpty())
        .toList();
  }

  void connect(PortRef from) {
    editor.edit(pipeline -> editor.wiring().connect(pipeline, from, name));
  }

  void disconnect(PortRef from) {
    editor.edit(pipeline -> editor.wiring().disconnect(pipeline, from, name));
  }

  void moveInputUp(int index) {
    change(
        node -> {
          List<PortRef> from = new ArrayList<>(node.from());
          Collections.swap(from, index, index - 1);
          return node.withFrom(from);
        });
  }

  void removeSetting(String key) {
    change(node -> node.without(key));
  }

  private void change(UnaryOperator<PipelineNode> change) {
    node().ifPresent(node -> editor.edit(pipeline -> pipeline.with(change.apply(node))));
  }

  private boolean isKnown(String key) {
    return spec().flatMap(spec -> spec.setting(key)).isPresent();
  }

  private Field field(Setting<?> setting) {
    String key = setting.name();
    DraftBinding.Slot slot =
        new DraftBinding.Slot() {
          @Override
          public Optional<Value> read(Pipeline pipeline) {
            return pipeline.node(name).map(node -> node.settings().get(key));
          }

          @Override
          public Pipeline write(Pipeline pipeline, Optional<Value> value) {
            // A required setting keeps its line and comments while it is typed afresh.
            Optional<Value> kept =
                value.or(
                    () -> read(pipeline).filter(_ -> setting.required()).map(_ -> Value.plain("")));
            return pipeline
                .node(name)
                .map(
                    node -> kept.map(one -> node.with(key, one)).orElseGet(() -> node.without(key)))
                .map(pipeline::with)
                .orElse(pipeline);
          }
        };
    return new Field(
        setting,
        new DraftBinding<>(
            editor, name + "." + key, slot, listener -> ValueDraft.of(setting.type(), listener)));
  }
}
