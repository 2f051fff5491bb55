package dev.tarn.engine.stream.window;

import dev.tarn.engine.problem.TarnException;

/** Settings that make no window. */
public final class WindowMistake extends TarnException {
  private static final long serialVersionUID = 1L;

  private final String setting;

  WindowMistake(String setting, String message) {
    super(Kind.INVALID, message, null);
    this.setting = setting;
  }

  /** The name that the setting at fault has on the {@code window} node. */
  public String setting() {
    return setting;
  }
}
