package dev.tarn.app.ide.code;

import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.problem.Problem;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A problem's message after a sign of its severity, which differs in shape as well as colour. */
public final class ProblemLine extends HBox {
  public ProblemLine(Problem problem) {
    Label message = new Label(problem.message());
    message.setWrapText(true);
    message.setMinHeight(USE_PREF_SIZE);
    message.setMaxWidth(Double.MAX_VALUE);
    setHgrow(message, Priority.ALWAYS);
    getStyleClass().addAll("problem-line", problem.isError() ? "is-error" : "is-warning");
    getStylesheets().add(CodeText.styleSheet());
    getChildren().addAll(icon(problem), message);
  }

  static Node icon(Problem problem) {
    Node icon = Icons.of(problem.isError() ? "alert-circle" : "alert-triangle");
    icon.getStyleClass().add(problem.isError() ? "error-icon" : "warning-icon");
    return icon;
  }
}
