package dev.tarn.app.ide.code;

import dev.tarn.app.ide.theme.Icons;
import java.util.Map;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** SQL to read and copy. */
public final class SqlView extends StackPane {
  private final CodeText area = new CodeText();

  public SqlView() {
    area.setEditable(false);
    area.setWrapText(true);
    area.setAccessibleText("SQL");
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

  public void show(String sql) {
    area.follow(sql);
    area.paint(Mark.inSql(area.getText()));
  }
}
