package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.DataType;

/** A value does not fit its reading. The message gives the cause and the remedy. */
final class Misfit extends Exception {
  private static final long serialVersionUID = 1L;

  Misfit(String message) {
    super(message, null, false, false);
  }

  static Misfit of(DataType type) {
    return new Misfit("It is not of type " + type.label() + ". Mend it, or change types.");
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
