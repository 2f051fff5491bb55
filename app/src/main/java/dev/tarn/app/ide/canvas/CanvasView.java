package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.layout.Region;

/** A pipeline as cards and edges. */
public final class CanvasView extends Region {
  public CanvasView(PipelineEditor editor) {}

  public void zoomIn() {}

  public void zoomOut() {}

  public void resetZoom() {}

  public void fit() {}

  public void autoLayout() {}

  public void selectAll() {}

  public void copy() {}

  public void cut() {}

  public void paste() {}

  public void duplicate() {}

  public void deleteSelection() {}

  public void renameSelection() {}

  public void quickAdd() {}

  public void addNode(NodeType type) {}

  public void addFiles(List<Path> files) {}

  public void addTable(TableName table) {}

  public void reveal(String node) {}

  public void setOnOpenSettings(Runnable action) {}

  public void setOnOpenTable(Consumer<TableName> action) {}
}
