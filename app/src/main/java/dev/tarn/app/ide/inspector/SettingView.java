package dev.tarn.app.ide.inspector;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.Setting;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** One setting: its label, its editor and its help. */
final class SettingView extends VBox {
  private static final PseudoClass UNSET = PseudoClass.getPseudoClass("unset");

  private final NodeFormModel.Field field;
  private final ValueEditor editor;
  private final Label needed = new Label("Fill this in");
  private final Label byDefault = new Label();
  private final Button reset;

  SettingView(NodeFormModel.Field field, Editors editors) {
    this.field = field;
    Setting<?> setting = field.setting();
    String fallback = setting.fallback().map(SettingView::spell).orElse("");
    editor = editors.of(setting.type(), field.binding().draft(), setting.example(), fallback);
    editor.name("setting-" + setting.name(), setting.label());
    Label label = new Label(setting.label());
    label.getStyleClass().addAll("setting-label", "strong");
    label.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(label, Priority.ALWAYS);
    needed.getStyleClass().add("needed");
    byDefault.getStyleClass().add("note");
    byDefault.setText(
        fallback.isEmpty() ? "optional" : "default: " + OptionsEditor.spoken(fallback));
    reset = Forms.iconButton("rotate-ccw", "Clear " + setting.label(), field.binding()::clear);
    reset.setId("reset-" + setting.name());
    HBox title = new HBox(label, needed, byDefault, reset);
    title.getStyleClass().add("setting-title");
    getStyleClass().add("setting");
    getChildren().addAll(title, Forms.note(setting.help()), editor.view());
  }

  Setting<?> setting() {
    return field.setting();
  }

  ValueEditor editor() {
    return editor;
  }

  boolean isNeeded() {
    return setting().required() && !field.binding().isSet();
  }

  /** An advanced setting comes out of the fold once it is set or is wrong. */
  boolean wantsToBeSeen() {
    return !setting().advanced() || field.binding().isSet() || hasProblems();
  }

  void refresh() {
    pseudoClassStateChanged(UNSET, !field.binding().isSet());
    Forms.show(needed, isNeeded());
    Forms.show(byDefault, !setting().required());
    Forms.show(reset, field.binding().isSet() && !setting().required());
    editor.refresh();
  }

  private boolean hasProblems() {
    return !field.binding().draft().problems().get().isEmpty();
  }

  private static String spell(Object value) {
    return switch (value) {
      case Collection<?> items ->
          items.stream().map(SettingView::spell).collect(Collectors.joining(", "));
      case Map<?, ?> map -> spell(map.entrySet());
      case Duration length -> Durations.spell(length);
      case Fragment code -> code.sql();
      case DataType type -> type.label();
      default -> value.toString();
    };
  }
}
