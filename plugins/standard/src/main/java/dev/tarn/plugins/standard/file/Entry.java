package dev.tarn.plugins.standard.file;

/** What a file holds at one place: a row, or something that cannot be one. */
sealed interface Entry permits Entry.Row, Reject {
  /** A row that starts on {@code line}, counted from 1. */
  record Row(String file, long line, Value.Members members) implements Entry {}
}
