package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.code.ProblemLine;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The form of one node. */
final class NodeForm implements Form {
  private record Unknown(String key, List<Problem> problems) {}

  private final NodeFormModel model;
  private final VBox view = new VBox();
  private final TextField name = new TextField();
  private final InputsView inputs;
  private final List<SettingView> settings;
  private final Set<SettingView> unfolded = new HashSet<>();
  private final Hyperlink fold = Forms.link("chevron-right", "", this::unfoldAll);
  private final VBox unknown = new VBox();
  private final ObjectProperty<List<Unknown>> unknowns = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<List<Problem>> problems = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Optional<List<Column>>> columns =
      new SimpleObjectProperty<>(Optional.empty());

  NodeForm(PipelineEditor editor, Vocabulary vocabulary, PipelineNode node) {
    model = new NodeFormModel(editor, node);
    Editors editors = new Editors(editor, vocabulary, model);
    inputs = new InputsView(model, model.spec().map(NodeSpec::inputs).orElse(NodeSpec.Inputs.NONE));
    settings =
        model.fields().stream()
            .sorted(Comparator.comparing(field -> field.setting().advanced()))
            .map(field -> new SettingView(field, editors))
            .toList();
    fold.setId("more-settings");
    unknown.getStyleClass().add("section");
    unknowns.subscribe(
        all -> unknown.getChildren().setAll(all.stream().map(this::unknown).toList()));
    view.getChildren().addAll(header(), inputs);
    view.getChildren().addAll(settings);
    view.getChildren()
        .addAll(
            fold,
            unknown,
            Forms.section(
                "Columns out",
                Forms.columns(
                    columns, "They show once this node and those before it are complete.")));
  }

  @Override
  public Region view() {
    return view;
  }

  @Override
  public boolean isCurrent() {
    return model.isCurrent();
  }

  @Override
  public void refresh() {
    model.refresh();
    inputs.refresh();
    for (SettingView setting : settings) {
      setting.refresh();
      if (setting.wantsToBeSeen()) {
        unfolded.add(setting);
      }
      Forms.show(setting, unfolded.contains(setting));
    }
    int folded = settings.size() - unfolded.size();
    Forms.say(fold, folded == 0 ? "" : Counts.of(folded, "more setting"));
    unknowns.set(
        model.unknownSettings().stream()
            .map(key -> new Unknown(key, model.problems(key::equals)))
            .toList());
    Forms.show(unknown, !unknowns.get().isEmpty());
    problems.set(model.generalProblems());
    columns.set(model.columnsOut());
  }

  /** The first setting that is still needed, else the first of all. */
  @Override
  public void focusFirstField() {
    Stream.concat(
            settings.stream().filter(SettingView::isNeeded),
            settings.stream().filter(unfolded::contains))
        .findFirst()
        .ifPresentOrElse(
            setting -> setting.editor().focus(List.of(), Optional.empty()), name::requestFocus);
  }

  void reveal(Place.InNode place) {
    List<String> path = place.path();
    String key = path.isEmpty() ? "" : path.getFirst();
    for (SettingView setting : settings) {
      if (setting.setting().name().equals(key)) {
        unfolded.add(setting);
        refresh();
        setting.editor().focus(path.subList(1, path.size()), place.span());
        return;
      }
    }
    if (key.equals("from")) {
      inputs.focus();
    } else if (model.unknownSettings().contains(key)) {
      unknown
          .getChildren()
          .get(model.unknownSettings().indexOf(key))
          .lookup(".hyperlink")
          .requestFocus();
    } else {
      focusFirstField();
    }
  }

  private void unfoldAll() {
    Optional<SettingView> first =
        settings.stream().filter(setting -> !unfolded.contains(setting)).findFirst();
    unfolded.addAll(settings);
    refresh();
    first.ifPresent(setting -> setting.editor().focus(List.of(), Optional.empty()));
  }

  private Node header() {
    Optional<NodeSpec> spec = model.spec();
    name.setId("node-name");
    name.setAccessibleText("The node's name");
    name.getStyleClass().addAll("node-name", "strong");
    name.setText(model.name());
    name.setOnAction(_ -> rename());
    name.focusedProperty().subscribe(this::rename);
    name.setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ESCAPE) {
            name.setText(model.name());
          }
        });
    StackPane tile = new StackPane(Icons.of(spec.map(NodeSpec::icon).orElse("help-circle")));
    tile.getStyleClass().add("tile");
    tile.getStyleClass()
        .add(
            "category-"
                + spec.map(NodeSpec::category)
                    .orElse(NodeSpec.Category.TRANSFORM)
                    .name()
                    .toLowerCase(Locale.ROOT));
    Label type = Forms.note(spec.map(NodeSpec::title).orElse(model.type()));
    type.getStyleClass().add("node-type");
    VBox names = new VBox(name, type);
    HBox.setHgrow(names, Priority.ALWAYS);
    HBox title = new HBox(tile, names);
    title.getStyleClass().add("node-title");
    Label description =
        Forms.note(
            spec.map(NodeSpec::description).orElse("Correct this node's type in the YAML view."));
    description.getStyleClass().add("description");
    return new VBox(title, description, Forms.problems(problems));
  }

  private void rename() {
    model.rename(name.getText().strip());
    if (!name.getText().equals(model.name())) {
      name.setText(model.name());
    }
  }

  private Node unknown(Unknown setting) {
    Hyperlink remove =
        Forms.link("trash-2", "Remove " + setting.key(), () -> model.removeSetting(setting.key()));
    remove.setId("remove-" + setting.key());
    VBox box = new VBox();
    setting.problems().forEach(problem -> box.getChildren().add(new ProblemLine(problem)));
    box.getChildren().add(remove);
    box.getStyleClass().add("unknown-setting");
    return box;
  }
}
