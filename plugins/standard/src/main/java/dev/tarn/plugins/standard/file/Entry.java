package dev.tarn.plugins.standard.file;

import java.util.Optional;

/** What a file holds at one place: a row, or something that cannot be one. */
sealed interface Entry permits Entry.Row, Reject {
  /** A row that starts on {@code line}, counted from 1. */
  record Row(String file, long line, Value.Members members) implements Entry {
    /** A member's value, unless it is missing. */
    Optional<Value> value(String name) {
      int place = members.names().indexOf(name);
      return place < 0 ? Optional.empty() : Optional.ofNullable(members.values().get(place));
    }
  }
}
