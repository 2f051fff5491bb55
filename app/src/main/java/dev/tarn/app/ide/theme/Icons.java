package dev.tarn.app.ide.theme;

import dev.tarn.engine.table.RuleResult;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Line icons. Style them with {@code -fx-icon-color} and {@code -fx-icon-size}. */
public final class Icons {
  private static final Map<String, Feather> BY_NAME =
      Arrays.stream(Feather.values()).collect(Collectors.toMap(Feather::getDescription, i -> i));

  private Icons() {}

  /** The Feather icon of that name, such as {@code git-merge}, or a box if there is none. */
  public static FontIcon of(String featherName) {
    return new FontIcon(BY_NAME.getOrDefault("fth-" + featherName, Feather.BOX));
  }

  /** The sign for how a rule fared. */
  public static FontIcon of(RuleResult.Verdict verdict) {
    return of(
        switch (verdict) {
          case PASSED -> "check";
          case WARNED -> "alert-triangle";
          case FAILED -> "x";
        });
  }
}
