package dev.tarn.app.ide.prompt;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.theme.Icons;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** A strip that shows a notice while there is one. */
public final class NoticeBar extends HBox {
  private static final double MOST_TEXT_HEIGHT = 104;

  public NoticeBar(ObservableValue<Optional<Notice>> notice) {
    setMinHeight(USE_PREF_SIZE);
    Parts.shownWhen(notice.map(Optional::isPresent), this);
    notice.subscribe(next -> next.ifPresent(this::show));
  }

  private void show(Notice notice) {
    getStyleClass().setAll("notice", "notice-" + notice.tone().name().toLowerCase(Locale.ROOT));
    String icon =
        switch (notice.tone()) {
          case INFO -> "info";
          case SUCCESS -> "check-circle";
          case WARNING -> "alert-triangle";
          case ERROR -> "x-circle";
        };
    Label text = Parts.growing(Parts.label(notice.text(), "notice-text"));
    text.setWrapText(true);
    text.setMaxSize(Double.MAX_VALUE, MOST_TEXT_HEIGHT);
    getChildren().setAll(Parts.styled(Icons.of(icon), "notice-icon"), text);
    for (Choice choice : notice.choices()) {
      getChildren().add(Parts.styled(ChoiceButton.of(choice, choice.action()), Styles.SMALL));
    }
    if (notice.tone() == Notice.Tone.ERROR) {
      getChildren()
          .add(
              Parts.iconButton(
                  "copy", "Copy the message", () -> Parts.copyToClipboard(notice.text())));
    }
    notice
        .dismiss()
        .ifPresent(dismiss -> getChildren().add(Parts.iconButton("x", "Dismiss", dismiss)));
  }
}
