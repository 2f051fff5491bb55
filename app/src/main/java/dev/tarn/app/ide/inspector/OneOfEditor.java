package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * A card with a menu of forms, and the fields of the chosen one, or their gist while it is shut.
 */
final class OneOfEditor implements ValueEditor {
  private record Part(Setting<?> setting, ValueEditor editor, Node view) {}

  private final SettingType.OneOf type;
  private final OneOfDraft draft;
  private final Editors editors;
  private final MenuButton forms = new MenuButton();
  private final VBox fields = new VBox();
  private final Hyperlink fold = Forms.link("chevron-right", "", this::unfold);
  private final Hyperlink strays;
  private final Button gist =
      Parts.button("", () -> focus(List.of(), Optional.empty()), "gist", "mono");
  private final Button shut = Forms.iconButton("minimize-2", "Show less", () -> setOpen(false));
  private final VBox view;
  private List<Part> parts = List.of();
  private boolean open;
  private boolean unfolded;
  private String id = "";
  private String label = "";

  /** {@code actions} move and remove the card. */
  OneOfEditor(SettingType.OneOf type, OneOfDraft draft, Editors editors, Node actions) {
    this.type = type;
    this.draft = draft;
    this.editors = editors;
    strays = Forms.link("trash-2", "", draft::removeStrays);
    for (SettingType.Form form : type.forms()) {
      MenuItem item = new MenuItem(form.title());
      item.setOnAction(
          _ -> {
            draft.choose(form);
            focus(List.of(), Optional.empty());
          });
      forms.getItems().add(item);
    }
    forms.getStyleClass().addAll("form-menu", "strong");
    fields.getStyleClass().add("form-fields");
    HBox title = Parts.styled(new HBox(forms, Parts.spacer(), shut, actions), "row");
    view =
        Parts.styled(
            new VBox(title, gist, fields, Forms.problems(draft.problems()), strays), "one-of");
    gist.setMinWidth(0);
    gist.setMaxWidth(Double.MAX_VALUE);
    gist.setPrefWidth(0);
    open = draft.value().isEmpty();
    draft.form().subscribe(this::show);
  }

  @Override
  public Node view() {
    return view;
  }

  @Override
  public void focus(List<String> path, Optional<Span> span) {
    setOpen(true);
    if (parts.isEmpty()) {
      forms.requestFocus();
      // The menu opens beside its button, which is not laid out yet if the card is new.
      Platform.runLater(this::offerForms);
      return;
    }
    Part part =
        parts.stream()
            .filter(each -> !path.isEmpty() && each.setting().name().equals(path.getFirst()))
            .findFirst()
            .orElse(parts.getFirst());
    unfolded |= part.setting().advanced();
    refresh();
    part.editor().focus(path.stream().skip(1).toList(), span);
  }

  private void offerForms() {
    if (forms.getScene() != null && forms.isFocused()) {
      forms.getScene().getRoot().applyCss();
      forms.getScene().getRoot().layout();
      forms.show();
    }
  }

  @Override
  public void name(String id, String label) {
    this.id = id;
    this.label = label;
    forms.setId(id);
    forms.setAccessibleText(label + ", kind of " + type.noun());
    fold.setId(id + "-more");
    gist.setId(id + "-open");
    for (Part part : parts) {
      Setting<?> setting = part.setting();
      part.editor().name(id + "-" + setting.name(), label + ", " + setting.label());
    }
  }

  @Override
  public void refresh() {
    if (!open && draft.hasProblems()) {
      setOpen(true);
    }
    Forms.say(gist, open ? "" : draft.gist());
    Forms.show(shut, open && draft.value().isPresent());
    Forms.show(fields, open);
    List<String> folded = new ArrayList<>();
    for (Part part : parts) {
      Setting<?> setting = part.setting();
      boolean shown =
          unfolded
              || !setting.advanced()
              || part.view().isFocusWithin()
              || draft.part(setting).value().isPresent();
      Forms.show(part.view(), shown);
      if (!shown) {
        folded.add(setting.label());
      }
      part.editor().refresh();
    }
    Forms.say(fold, String.join(", ", folded));
    Forms.say(
        strays, draft.strays().isEmpty() ? "" : "Remove " + String.join(", ", draft.strays()));
  }

  private void setOpen(boolean next) {
    if (open != next) {
      open = next;
      show(draft.form().get());
    }
  }

  private void unfold() {
    unfolded = true;
    refresh();
  }

  private void show(Optional<SettingType.Form> form) {
    forms.setText(form.map(SettingType.Form::title).orElse("Choose a " + type.noun()));
    // A field costs a text area, so a shut card has none.
    parts =
        form.stream()
            .filter(_ -> open)
            .flatMap(one -> type.settings(one).stream())
            .map(this::part)
            .toList();
    fields.getChildren().setAll(parts.stream().map(Part::view).toList());
    fields.getChildren().add(fold);
    name(id, label);
    refresh();
  }

  private Part part(Setting<?> setting) {
    ValueEditor editor =
        editors.of(
            setting.type(),
            draft.part(setting),
            setting.example(),
            setting.spelledFallback().orElse(""));
    if (!type.shared().contains(setting)) {
      Label help = Forms.note(setting.help());
      return new Part(setting, editor, new VBox(4, help, editor.view()));
    }
    Label name = Parts.rigid(Parts.label(setting.label(), "note", "form-label"));
    name.setTooltip(new Tooltip(setting.help()));
    return new Part(setting, editor, new HBox(name, Parts.growing(editor.view())));
  }
}
