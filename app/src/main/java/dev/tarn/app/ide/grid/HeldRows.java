package dev.tarn.app.ide.grid;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers the grid's requests from rows that are all in memory. */
public final class HeldRows {
  private HeldRows() {}

  public static Rows first(Rows all, RowRequest request) {
    List<List<@Nullable String>> values = new ArrayList<>(all.values());
    request.sort().ifPresent(sort -> values.sort(order(all.columns(), sort)));
    boolean cut = values.size() > request.limit();
    return new Rows(all.columns(), cut ? values.subList(0, request.limit()) : values, cut);
  }

  private static Comparator<List<@Nullable String>> order(
      List<Column> columns, RowRequest.Sort sort) {
    int index = Column.names(columns).indexOf(sort.column());
    Comparator<String> texts =
        columns.get(index).type().isNumber() ? HeldRows::compareNumbers : Comparator.naturalOrder();
    Comparator<@Nullable String> cells =
        Comparator.nullsLast(sort.descending() ? texts.reversed() : texts);
    return (one, other) -> cells.compare(one.get(index), other.get(index));
  }

  /** As doubles first, which know NaN and the infinities, and then with all their digits. */
  private static int compareNumbers(String one, String other) {
    double first = approximate(one);
    int rough = Double.compare(first, approximate(other));
    return rough != 0 || !Double.isFinite(first)
        ? rough
        : new BigDecimal(one).compareTo(new BigDecimal(other));
  }

  private static double approximate(String number) {
    return Double.parseDouble(number.replace("inf", "Infinity").replace("nan", "NaN"));
  }
}
