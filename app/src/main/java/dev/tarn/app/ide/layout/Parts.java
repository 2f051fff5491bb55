package dev.tarn.app.ide.layout;

import dev.tarn.app.ide.theme.Icons;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Makes styled controls in one expression. */
public final class Parts {
  private Parts() {}

  public static <T extends Node> T styled(T node, String... styleClasses) {
    node.getStyleClass().addAll(styleClasses);
    return node;
  }

  public static Label label(String text, String... styleClasses) {
    return styled(new Label(text), styleClasses);
  }

  /** A label that wraps, and is given the height to. */
  public static Label paragraph(String text, String... styleClasses) {
    Label label = label(text, styleClasses);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  /** A button whose text is shown whole, underscores too. */
  public static Button button(String text, Runnable action, String... styleClasses) {
    Button button = rigid(styled(new Button(text), styleClasses));
    button.setMnemonicParsing(false);
    button.setOnAction(_ -> action.run());
    return button;
  }

  public static Button iconButton(String icon, String name, Runnable action) {
    Button button = button("", action, "quiet-button");
    button.setGraphic(Icons.of(icon));
    button.setAccessibleText(name);
    button.setTooltip(new Tooltip(name));
    return button;
  }

  /** A toggle that, like a radio button, cannot be turned off by a second click. */
  public static ToggleButton option(String text, ToggleGroup group) {
    ToggleButton option =
        new ToggleButton(text) {
          @Override
          public void fire() {
            setSelected(true);
          }
        };
    option.setToggleGroup(group);
    return rigid(option);
  }

  /** A row of tabs, one for each item, that shows and sets which is in front. */
  public static <T> HBox tabs(List<T> items, Function<T, String> title, Property<T> front) {
    ToggleGroup group = new ToggleGroup();
    HBox strip = styled(new HBox(), "tab-strip");
    for (T item : items) {
      ToggleButton option = option(title.apply(item), group);
      option
          .selectedProperty()
          .subscribe(
              selected -> {
                if (selected) {
                  front.setValue(item);
                }
              });
      front.subscribe(now -> option.setSelected(now.equals(item)));
      strip.getChildren().add(option);
    }
    return strip;
  }

  public static Region spacer() {
    return growing(new Region());
  }

  /** Lets a node take the spare room in a row or a column. */
  public static <T extends Node> T growing(T node) {
    HBox.setHgrow(node, Priority.ALWAYS);
    VBox.setVgrow(node, Priority.ALWAYS);
    return node;
  }

  /** Keeps a control from being squeezed when its row is short of room. */
  public static <T extends Region> T rigid(T region) {
    region.setMinWidth(Region.USE_PREF_SIZE);
    return region;
  }

  /** Shows a node, and gives it room, only while a condition holds. */
  public static <T extends Node> T shownWhen(ObservableValue<Boolean> condition, T node) {
    node.visibleProperty().bind(condition);
    node.managedProperty().bind(node.visibleProperty());
    return node;
  }

  public static void copyToClipboard(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }
}
