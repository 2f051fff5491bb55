package dev.tarn.app.ide.canvas;

import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.table.TableName;
import javafx.scene.input.ClipboardContent;
import javafx.scene.input.DataFormat;

/** What can be dragged onto the canvas, besides files. */
public final class CanvasDrops {
  static final DataFormat TABLE = new DataFormat("application/x-tarn-table");
  static final DataFormat NODE_TYPE = new DataFormat("application/x-tarn-node-type");

  private CanvasDrops() {}

  /** A lake table, which the canvas reads and a text editor takes as its name. */
  public static ClipboardContent table(TableName table) {
    ClipboardContent content = new ClipboardContent();
    content.put(TABLE, table.toString());
    content.putString(table.toString());
    return content;
  }

  static ClipboardContent nodeType(NodeSpec spec) {
    ClipboardContent content = new ClipboardContent();
    content.put(NODE_TYPE, spec.id());
    return content;
  }
}
