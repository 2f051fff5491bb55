package dev.tarn.engine.table;

/** What a commit did to a row, by the names of Iceberg's change logs. */
public enum ChangeType {
  DELETE,
  INSERT,
  UPDATE_BEFORE,
  UPDATE_AFTER
}
