package dev.tarn.visualizer.player;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.Counts;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Playhead;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Slider;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A player's caption, buttons and slider. */
public final class PlayerBar extends VBox {
  private final Player player;
  private final Slider slider = new Slider(0, 0, 0);
  private final StackPane chart = new StackPane();
  private final Button export = new Button("Export");
  private final Label position = new Label();
  private final Button previousBeat;
  private final Button nextBeat;
  private boolean following;

  public PlayerBar(Player player) {
    this.player = player;
    getStyleClass().add("player-bar");
    getStylesheets()
        .add(requireNonNull(PlayerBar.class.getResource("player.css")).toExternalForm());
    setMinHeight(USE_PREF_SIZE);
    setMinWidth(0);
    previousBeat =
        button("previous-beat", "Back within the commit (Shift+,)", player::previousBeat);
    nextBeat = button("next-beat", "On within the commit (Shift+.)", player::nextBeat);
    Button play = button("play", "Play (Space)", player::toggle);
    player
        .playing()
        .subscribe(
            playing -> {
              play.getGraphic().getStyleClass().setAll("glyph", playing ? "pause" : "triangle");
              named(play, playing ? "Pause (Space)" : "Play (Space)");
            });
    HBox buttons =
        new HBox(
            button("previous-step", "Previous (,)", player::previousStep),
            previousBeat,
            play,
            nextBeat,
            button("next-step", "Next (.)", player::nextStep));
    position.getStyleClass().add("position");
    export.getStyleClass().addAll("plain", "export");
    export.visibleProperty().bind(export.onActionProperty().isNotNull());
    export.managedProperty().bind(export.visibleProperty());
    HBox extras = new HBox(position, speeds(), named(export, "Export as PNG, SVG or GIF"));
    Stream.of(buttons, extras)
        .forEach(
            group -> {
              group.getStyleClass().add("group");
              group.setMinWidth(USE_PREF_SIZE);
            });
    HBox row = new HBox(buttons, track(), extras);
    row.getStyleClass().add("row");
    getChildren().addAll(caption(), row);
    Stream.of(player.playhead(), player.steps(), player.scene())
        .forEach(value -> value.addListener((_, _, _) -> follow()));
    follow();
    answerKeys(this);
  }

  /** Puts a node under the slider, exactly as wide as the way from the first step to the last. */
  public void setChart(Node node) {
    chart.getChildren().setAll(node);
  }

  /** Shows the Export button. */
  public void onExport(Runnable action) {
    export.setOnAction(_ -> action.run());
  }

  /** Makes the player's keys work within a node, such as a picture. It must hold no text field. */
  public void answerKeys(Node node) {
    node.addEventHandler(KeyEvent.KEY_PRESSED, event -> press(event, false));
  }

  @Override
  public void requestFocus() {
    slider.requestFocus();
  }

  private Node caption() {
    Label caption = new Label();
    caption.getStyleClass().add("caption");
    caption.setMaxWidth(Double.MAX_VALUE);
    caption.textProperty().bind(player.caption());
    Tooltip whole = new Tooltip();
    whole.textProperty().bind(player.caption());
    caption
        .tooltipProperty()
        .bind(Bindings.when(caption.textTruncatedProperty()).then(whole).otherwise((Tooltip) null));
    return caption;
  }

  private Node track() {
    slider.setAccessibleText("Playhead");
    slider.addEventFilter(KeyEvent.KEY_PRESSED, event -> press(event, true));
    slider
        .valueProperty()
        .addListener(
            (_, _, value) -> {
              if (!following) {
                player.seek(
                    player.isContinuous()
                        ? Playhead.ofTime(value.doubleValue())
                        : Playhead.at((int) Math.round(value.doubleValue())));
              }
            });
    slider.valueChangingProperty().addListener((_, _, _) -> follow());
    slider.setOnMouseReleased(_ -> follow());
    slider
        .skinProperty()
        .addListener(
            (_, _, _) -> {
              if (slider.lookup(".track") instanceof Region track) {
                track
                    .styleProperty()
                    .bind(
                        Bindings.createStringBinding(
                            this::played, slider.valueProperty(), slider.maxProperty()));
              }
              if (slider.lookup(".thumb") instanceof Region thumb) {
                chart
                    .paddingProperty()
                    .bind(
                        thumb
                            .widthProperty()
                            .map(width -> width.doubleValue() / 2)
                            .map(half -> new Insets(0, half, 0, half)));
              }
            });
    chart.setMinWidth(0);
    VBox track = new VBox(slider, chart);
    track.getStyleClass().add("way");
    HBox.setHgrow(track, Priority.ALWAYS);
    return track;
  }

  /** The style that colours the slider's track as far as its thumb. */
  private String played() {
    double percent = slider.getMax() > 0 ? 100 * slider.getValue() / slider.getMax() : 100;
    return String.format(
        Locale.ROOT,
        "-way: linear-gradient(to right, -played %1$.1f%%, -ahead %1$.1f%%);",
        percent);
  }

  private Node speeds() {
    MenuButton speeds = named(new MenuButton(), "Speed ([ and ])");
    speeds.getStyleClass().addAll("flat", "no-arrow", "speed");
    speeds.textProperty().bind(player.speed().map(speed -> times(speed.doubleValue())));
    for (double speed : Player.SPEEDS) {
      MenuItem item = new MenuItem(times(speed));
      item.setOnAction(_ -> player.speed().set(speed));
      speeds.getItems().add(item);
    }
    return speeds;
  }

  private void follow() {
    Playhead at = player.playhead().getValue();
    int steps = player.steps().get();
    following = true;
    slider.setMax(steps - 1);
    if (!slider.isValueChanging()) {
      slider.setValue(at.time());
    }
    following = false;
    String all = " / " + Counts.grouped(steps);
    position.setText(Counts.grouped(at.step() + 1) + all);
    // Room for the widest number, so that the slider keeps its length while it is dragged.
    position.setMinWidth(Font.CODE.width(Counts.grouped(steps) + all) + 12);
    boolean hasBeats = player.beats(at.step()) > 1;
    previousBeat.setDisable(!hasBeats);
    nextBeat.setDisable(!hasBeats);
  }

  private void press(KeyEvent event, boolean onSlider) {
    if (event.isShortcutDown() || event.isAltDown()) {
      return;
    }
    Runnable back = event.isShiftDown() ? player::previousBeat : player::previousStep;
    Runnable on = event.isShiftDown() ? player::nextBeat : player::nextStep;
    Runnable action =
        switch (event.getCode()) {
          case SPACE -> event.getTarget() instanceof Button ? null : player::toggle;
          case COMMA, LESS -> back;
          case PERIOD, GREATER -> on;
          case LEFT -> onSlider ? back : null;
          case RIGHT -> onSlider ? on : null;
          case PAGE_UP -> onSlider ? () -> leap(-1) : null;
          case PAGE_DOWN -> onSlider ? () -> leap(1) : null;
          case HOME -> player::toStart;
          case END -> player::toEnd;
          case R -> player::replay;
          case OPEN_BRACKET -> () -> player.changeSpeed(-1);
          case CLOSE_BRACKET -> () -> player.changeSpeed(1);
          default -> null;
        };
    if (action != null) {
      action.run();
      event.consume();
    }
  }

  /** Goes a tenth of the way. */
  private void leap(int direction) {
    int steps = direction * Math.ceilDiv(player.steps().get(), 10);
    player.seek(Playhead.at(Math.max(0, player.playhead().getValue().step() + steps)));
  }

  private static Button button(String style, String name, Runnable action) {
    Region glyph = new Region();
    glyph.getStyleClass().add("glyph");
    Button button = named(new Button("", glyph), name);
    button.getStyleClass().addAll("plain", style);
    button.setOnAction(_ -> action.run());
    return button;
  }

  private static <T extends Control> T named(T control, String name) {
    control.setAccessibleText(name);
    control.setTooltip(new Tooltip(name));
    return control;
  }

  private static String times(double speed) {
    return BigDecimal.valueOf(speed).stripTrailingZeros().toPlainString() + "×";
  }
}
