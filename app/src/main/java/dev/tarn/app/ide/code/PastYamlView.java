package dev.tarn.app.ide.code;

import java.util.List;
import java.util.function.Predicate;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** An earlier version of a pipeline, to read and copy. */
public final class PastYamlView extends StackPane {
  /** Shows a text, and marks the lines that are to stand out. */
  public PastYamlView(String yaml, Predicate<String> isMarked) {
    CodeText area = new CodeText();
    area.setEditable(false);
    area.setAccessibleText("The pipeline as it was");
    area.follow(yaml);
    area.paint(YamlMarks.in(area.getText()));
    for (int line = 0; line < area.getParagraphs().size(); line++) {
      if (isMarked.test(area.getText(line))) {
        area.setParagraphStyle(line, List.of("marked-line"));
      }
    }
    area.moveTo(0);
    area.showParagraphAtTop(0);
    getStyleClass().add("past-yaml");
    getStylesheets().add(CodeText.styleSheet());
    getChildren().add(new VirtualizedScrollPane<>(area));
  }
}
