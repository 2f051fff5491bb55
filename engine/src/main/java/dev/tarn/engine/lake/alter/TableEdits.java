package dev.tarn.engine.lake.alter;

import static dev.tarn.engine.table.TableVersion.MAIN;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.lake.branch.RefEdit;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.schema.NewTable;
import dev.tarn.engine.lake.schema.PartitionTerm;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.lake.write.Inserts;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.ReplaceSortOrder;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SortOrderBuilder;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.expressions.Term;

/** Edits of a table as a whole. */
public final class TableEdits {
  private TableEdits() {}

  /** Creates a table on a branch, or replaces the one that the transaction has seen there. */
  public static Edit create(TableDefinition definition, String branch) {
    return draft -> {
      if (draft.began().isEmpty() && draft.latest().isPresent()) {
        throw draft.conflict("created it", "Look at that table before you run again.");
      }
      draft.requireUnmoved(branch, "replacing the table");
      draft.requireSameDefinition();
      TableMetadata next =
          draft.table().isPresent()
              ? BranchDefinition.declare(draft.metadata(), branch, definition)
              : NewTable.of(definition, draft.io().location());
      if (branch.equals(MAIN)) {
        Optional<Snapshot> old = Draft.head(draft.table(), MAIN);
        draft.set(
            TableMetadata.buildFrom(
                    BranchDefinition.adopt(draft.table().map(StoredTable::metadata), next))
                .removeRef(MAIN)
                .build());
        if (old.isPresent() && !draft.metadata().refs().isEmpty()) {
          // A merge must know that the rows which the other branches share with main have gone.
          draft.commit(
              MAIN,
              table ->
                  table
                      .newFastAppend()
                      .set(SnapshotInfo.REPLACES, Long.toString(old.get().snapshotId())));
        }
      } else {
        // Only a snapshot can hold a branch's definition.
        Inserts.commit(
            draft,
            next,
            new Insertion(draft.name(), branch, draft.isOn(branch), Map.of()),
            List.of());
      }
    };
  }

  /** Takes a table out of the catalog, unless others have committed to it meanwhile. */
  public static Edit drop() {
    return draft -> {
      draft.requireUntouched();
      draft.point(Optional.empty());
    };
  }

  /** Makes a free name stand for {@code table}. */
  public static Edit become(StoredTable table) {
    return draft -> {
      if (draft.table().isPresent()) {
        throw TarnException.invalid("There is a table " + draft.name() + " already.");
      }
      draft.point(
          Optional.of(new StoredTable(draft.name(), table.entry(), table.metadata(), table.io())));
    };
  }

  /** Changes a table's definition. */
  public static Edit alter(Alteration alteration) {
    return draft -> {
      if (!(alteration instanceof Alteration.Configure)) {
        draft.requireSameDefinition();
      }
      switch (alteration) {
        case Alteration.AddColumn add -> new ColumnEdits(draft).add(add.parent(), add.field());
        case Alteration.OfColumn column ->
            new ColumnEdits(draft).change(column.path(), column.change());
        case Alteration.Repartition change -> draft.update(table -> repartition(table, change));
        case Alteration.Order order -> draft.update(table -> order(table, order.keys()));
        case Alteration.Retain retain -> RefEdit.retain(draft, retain.ref(), retain.retention());
        case Alteration.Configure change ->
            draft.set(
                Settings.changed(draft.name(), draft.metadata(), change.set(), change.unset()));
      }
    };
  }

  private static void repartition(Table table, Alteration.Repartition change) {
    UpdatePartitionSpec update = table.updateSpec();
    change.dropped().ifPresent(spelling -> update.removeField(partitionField(table, spelling)));
    change
        .added()
        .ifPresent(
            spelling ->
                update.addField(
                    change.name().orElse(null),
                    PartitionTerm.parse(spelling, table.schema())
                        .bind(table.schema(), "partition")));
    update.commit();
  }

  /** The name of the current partition field that has this name, or else this transform. */
  private static String partitionField(Table table, String spelling) {
    PartitionTerm wanted = PartitionTerm.parse(spelling, table.schema());
    List<PartitionField> fields = table.spec().fields();
    Function<PartitionField, String> term =
        field -> PartitionTerm.of(field, table.schema()).toString();
    return Stream.concat(
            fields.stream()
                .filter(
                    field ->
                        wanted.kind() == PartitionTerm.Kind.IDENTITY
                            && field.name().equalsIgnoreCase(wanted.column())),
            fields.stream().filter(field -> term.apply(field).equalsIgnoreCase(wanted.toString())))
        .map(PartitionField::name)
        .findFirst()
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "%s has no partition field %s. It has %s."
                        .formatted(
                            table.name(),
                            spelling,
                            fields.isEmpty()
                                ? "none"
                                : fields.stream().map(term).collect(joining(", ")))));
  }

  private static void order(Table table, List<Alteration.SortKey> keys) {
    ReplaceSortOrder order = table.replaceSortOrder();
    addKeys(order, table.schema(), keys);
    order.commit();
  }

  /** Adds keys to a sort order, after checking that they fit its schema. */
  public static void addKeys(
      SortOrderBuilder<?> order, Schema schema, List<Alteration.SortKey> keys) {
    for (Alteration.SortKey key : keys) {
      Term term = PartitionTerm.parse(key.transform(), schema).bind(schema, "order");
      NullOrder nulls = key.nullsFirst() ? NullOrder.NULLS_FIRST : NullOrder.NULLS_LAST;
      if (key.descending()) {
        order.desc(term, nulls);
      } else {
        order.asc(term, nulls);
      }
    }
  }
}
