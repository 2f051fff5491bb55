package dev.tarn.engine.node;

import java.util.List;

/** A node's settings as typed, unchecked and with parameters unresolved. */
public interface Draft {
  /** The text of a single value, else of the setting's default, else empty. */
  String text(Setting<?> setting);

  /** A list's items or a map's keys. An item that is a map goes by its first key. */
  List<String> items(Setting<?> setting);
}
