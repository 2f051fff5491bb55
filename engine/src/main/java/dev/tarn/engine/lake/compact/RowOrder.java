package dev.tarn.engine.lake.compact;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.alter.TableEdits;
import dev.tarn.engine.lake.schema.PartitionTerm;
import dev.tarn.engine.lake.write.PartitionKeys;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.Layout;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;

/** A {@link Layout}, checked against a table. */
final class RowOrder {
  private final SortOrder sort;
  private final SortOrder recorded;
  private final boolean interleaves;

  RowOrder(Layout layout, TableName name, TableMetadata table) {
    interleaves = layout instanceof Layout.ZOrder(List<String> columns) && columns.size() > 1;
    sort =
        switch (layout) {
          case Layout.BinPack _ -> SortOrder.unsorted();
          case Layout.Sort(List<Alteration.SortKey> keys) ->
              keys.isEmpty() ? own(name, table) : of(keys, table.schema());
          case Layout.ZOrder(List<String> columns) ->
              of(
                  columns.stream().map(key -> new Alteration.SortKey(key, false, true)).toList(),
                  table.schema());
        };
    if (interleaves && sort.fields().size() > ZOrder.MOST_COLUMNS) {
      throw TarnException.invalid(
          "A z-order takes at most %s columns, and helps little past four."
              .formatted(ZOrder.MOST_COLUMNS));
    }
    recorded =
        table.sortOrders().stream()
            .filter(known -> !interleaves && known.sameOrder(sort))
            .findFirst()
            .orElse(SortOrder.unsorted());
  }

  private static SortOrder own(TableName name, TableMetadata table) {
    if (table.sortOrder().isUnsorted()) {
      throw TarnException.invalid(
          "%1$s has no sort order. Give one, or set it with ALTER TABLE %1$s WRITE ORDERED BY."
              .formatted(name));
    }
    return table.sortOrder();
  }

  private static SortOrder of(List<Alteration.SortKey> keys, Schema schema) {
    SortOrder.Builder order = SortOrder.builderFor(schema);
    TableEdits.addKeys(order, schema, keys);
    return order.build();
  }

  boolean sorts() {
    return sort.isSorted();
  }

  /** Such as "sorted by id, day(ts)". */
  String description() {
    return sort.fields().stream()
        .map(
            field ->
                PartitionTerm.of(field.transform(), sort.schema().findColumnName(field.sourceId()))
                    + (field.direction() == SortDirection.DESC ? " DESC" : ""))
        .collect(joining(", ", interleaves ? "z-ordered by " : "sorted by ", ""));
  }

  /** What the new files may say of their order. */
  SortOrder recorded() {
    return recorded;
  }

  /** The items of an ORDER BY for a query of so many {@code rows}; none for bin-packing. */
  List<String> keys(Session session, String query, long rows) {
    return interleaves
        ? List.of(ZOrder.key(session, PartitionKeys.sortValues(session, sort), query, rows))
        : Stream.of(PartitionKeys.orderBy(session, sort)).filter(_ -> sorts()).toList();
  }
}
