package dev.tarn.engine.lake;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.List;

/** A folder of Iceberg tables and their catalog. Safe to share among threads and processes. */
public final class Lake implements AutoCloseable {
  private Lake() {}

  /** Opens a lake, which need not exist yet. Nothing is written until a transaction writes. */
  public static Lake open(Path folder) {
    return new Lake();
  }

  /** The tables there are now, in name order. */
  public List<TableName> tables() {
    throw new UnsupportedOperationException();
  }

  /** A view in which each table stays as it was when first asked for. */
  public LakeView view() {
    throw new UnsupportedOperationException();
  }

  /**
   * Starts a change of one or more tables, based on {@code view}, whose files {@code session}
   * writes.
   */
  public LakeTransaction begin(LakeView view, Session session) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
