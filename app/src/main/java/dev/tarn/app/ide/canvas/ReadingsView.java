package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Reading;
import dev.tarn.app.ide.theme.Icons;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;

/** A stream's figures, as chips under a card. */
final class ReadingsView extends FlowPane {
  private final Map<Reading.Kind, Label> chips = new EnumMap<>(Reading.Kind.class);

  ReadingsView() {
    getStyleClass().add("readings");
    setPrefWrapLength(Card.WIDTH);
    setPickOnBounds(false);
  }

  void show(List<Reading> readings) {
    List<Label> shown = readings.stream().map(this::chip).toList();
    if (!getChildren().equals(shown)) {
      getChildren().setAll(shown);
    }
  }

  private Label chip(Reading reading) {
    Label chip = chips.computeIfAbsent(reading.kind(), ReadingsView::blank);
    chip.setText(reading.text());
    chip.setAccessibleText(reading.words());
    chip.getTooltip().setText(reading.words());
    return chip;
  }

  private static Label blank(Reading.Kind kind) {
    String icon =
        switch (kind) {
          case RATE -> "activity";
          case LAG -> "inbox";
          case WATERMARK -> "flag";
          case STATE -> "database";
          case LATE -> "clock";
        };
    Label chip = Looks.styled(new Label("", Icons.of(icon)), "reading", Looks.cssName(kind));
    chip.setTooltip(Looks.tooltip(""));
    return chip;
  }
}
