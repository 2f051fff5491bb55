package dev.tarn.app.ide.grid;

import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.problem.Cancellation;
import java.util.function.BiFunction;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.layout.StackPane;

/** Rows from any source. */
public final class RowsView extends StackPane {
  private final ReadOnlyStringWrapper status = new ReadOnlyStringWrapper("");

  public RowsView(Background background) {}

  public void show(BiFunction<RowRequest, Cancellation, Rows> source) {}

  public void clear(String whatToDoNext) {}

  public ReadOnlyStringProperty status() {
    return status.getReadOnlyProperty();
  }
}
