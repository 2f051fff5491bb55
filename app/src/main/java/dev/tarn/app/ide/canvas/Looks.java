package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.theme.Icons;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.table.RuleResult;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;

/** Small pieces that the canvas and the palette both draw with. */
final class Looks {
  static final String STYLE_SHEET = Theme.resource(Looks.class, "canvas.css");

  private Looks() {}

  static <T extends Node> T styled(T node, String... classes) {
    node.getStyleClass().addAll(classes);
    return node;
  }

  /** Switches a CSS pseudo-class. */
  static void state(Node node, String name, boolean on) {
    node.pseudoClassStateChanged(PseudoClass.getPseudoClass(name), on);
  }

  /** A type's icon on a tile in its category's colour. */
  static StackPane tile(Optional<NodeSpec> spec) {
    StackPane tile = new StackPane(Icons.of(spec.map(NodeSpec::icon).orElse("help-circle")));
    return styled(
        tile,
        "type-tile",
        "category-" + spec.map(known -> cssName(known.category())).orElse("unknown"));
  }

  static String cssName(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static Tooltip tooltip(String text) {
    Tooltip tooltip = new Tooltip(text);
    tooltip.setWrapText(true);
    tooltip.setMaxWidth(400);
    tooltip.setShowDelay(Duration.millis(400));
    tooltip.setShowDuration(Duration.INDEFINITE);
    return tooltip;
  }

  /** How many of an audit's rules passed, warned and failed. */
  static Node verdicts(List<RuleResult.Verdict> verdicts) {
    HBox counts = styled(new HBox(), "card-verdicts");
    for (RuleResult.Verdict verdict : RuleResult.Verdict.values()) {
      int count = Collections.frequency(verdicts, verdict);
      if (count > 0) {
        counts
            .getChildren()
            .add(
                styled(
                    new Label(Integer.toString(count), Icons.of(verdict)),
                    "verdict-" + cssName(verdict)));
      }
    }
    return counts;
  }
}
