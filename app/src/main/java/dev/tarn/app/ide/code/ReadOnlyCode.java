package dev.tarn.app.ide.code;

import dev.tarn.app.ide.theme.Icons;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** Code to read and copy. */
public final class ReadOnlyCode extends StackPane {
  private final CodeText area = new CodeText();

  private final Function<String, List<Mark>> marks;

  private ReadOnlyCode(String language, Function<String, List<Mark>> marks) {
    this.marks = marks;
    area.setEditable(false);
    area.setWrapText(true);
    area.setAccessibleText(language);
    Button copy = new Button("Copy", Icons.of("copy"));
    copy.getStyleClass().add("small");
    copy.setOnAction(
        _ ->
            Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.PLAIN_TEXT, area.getText())));
    setAlignment(copy, Pos.TOP_RIGHT);
    setMargin(copy, new Insets(8, 16, 0, 0));
    getStyleClass().add("sql-view");
    getStylesheets().add(CodeText.styleSheet());
    getChildren().addAll(new VirtualizedScrollPane<>(area), copy);
  }

  public static ReadOnlyCode sql() {
    return new ReadOnlyCode("SQL", Mark::inSql);
  }

  public static ReadOnlyCode json() {
    return new ReadOnlyCode("JSON", YamlMarks::in);
  }

  public void show(String code) {
    area.follow(code);
    area.paint(marks.apply(area.getText()));
  }
}
