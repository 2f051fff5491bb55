package dev.tarn.engine.flow;

import dev.tarn.engine.data.Column;
import java.util.List;

/**
 * An output of an operator or a feed, as planned.
 *
 * @param columns its own, without the {@link Carried} ones
 * @param isKept whether its rows go to a table of their own while no node reads them
 */
public record Output(List<Column> columns, Edge edge, boolean isKept) {
  public Output {
    columns = List.copyOf(columns);
  }

  public Output(List<Column> columns, Edge edge) {
    this(columns, edge, false);
  }
}
