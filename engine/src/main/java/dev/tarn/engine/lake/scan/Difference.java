package dev.tarn.engine.lake.scan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.schema.SchemaOverlay;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RowKey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The rows to delete from one state of a table, and to insert, to get another. Files say which rows
 * may differ; of those, equal ones cancel out, so that rewriting a row is no change.
 */
public final class Difference {
  /** The column that says whether a row comes or goes. */
  public static final String CHANGE_TYPE = "_change_type";

  private final TableState from;
  private final TableState to;
  private final Scanner scanner;

  /** Both states are read with the newer one's columns, whose types hold the older one's values. */
  public Difference(TableState from, TableState to, Scanner scanner) {
    Schema schema =
        Stream.of(to, from)
            .max(
                Comparator.comparing(
                        (TableState state) ->
                            state.schema().schemaId() == state.metadata().currentSchemaId())
                    .thenComparing(
                        state -> state.snapshot().map(Snapshot::timestampMillis).orElse(0L)))
            .orElseThrow()
            .schema();
    for (TableState state : List.of(from, to)) {
      // A column that has not reached main yet is not one that main has dropped.
      if (state
          .snapshot()
          .filter(head -> BranchDefinition.isOwn(state.metadata(), head))
          .isPresent()) {
        schema = SchemaOverlay.additions(new Schema(), state.schema(), schema);
      }
    }
    this.from = readAs(schema, from);
    this.to = readAs(schema, to);
    this.scanner = scanner;
  }

  private static TableState readAs(Schema newer, TableState state) {
    return state.readAs(
        new Schema(
            newer.columns().stream()
                .map(column -> predecessor(column, newer, state.schema()).orElse(column))
                .toList()));
  }

  /** The column that one of the same name has replaced, if its values fit the new one's type. */
  private static Optional<NestedField> predecessor(NestedField column, Schema newer, Schema older) {
    NestedField old = older.asStruct().field(column.name());
    if (old == null
        || newer.findField(old.fieldId()) != null
        || older.findField(column.fieldId()) != null) {
      return Optional.empty();
    }
    if (TypeMapping.toDuck(old.type()).equals(TypeMapping.toDuck(column.type()))) {
      return Optional.of(old);
    }
    return column.type().isPrimitiveType()
            && TypeUtil.isPromotionAllowed(old.type(), column.type().asPrimitiveType())
        ? Optional.of(NestedField.from(old).ofType(column.type()).build())
        : Optional.empty();
  }

  /** The table's columns, then {@code _change_type}, with more underscores if that is taken. */
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>(TypeMapping.columns(to.schema().asStruct()));
    columns.add(new Column(Column.freeName(columns, CHANGE_TYPE), DataType.Simple.VARCHAR));
    return columns;
  }

  /** The second state, with the columns that both are read with. */
  public TableState target() {
    return to;
  }

  /** A query that holds the changes of the rows that pass {@code filter}, and perhaps others. */
  public String sql(RowFilter filter) {
    return sql(filter, false, UnaryOperator.identity());
  }

  /**
   * As above.
   *
   * @param withRowIds adds {@code _row_id} to what is compared and given
   * @param ifMixed reshapes the query, unless the files show that rows only come or only go
   */
  public String sql(RowFilter filter, boolean withRowIds, UnaryOperator<String> ifMixed) {
    List<PlannedFile> before = List.of();
    List<PlannedFile> after;
    if (isOneCommit(DataOperations.APPEND)
        && from.schema().sameSchema(to.schema())
        && to.snapshot().orElseThrow().sequenceNumber() > 0) {
      after = to.appended(filter, scanner.manifests());
    } else {
      Set<String> same = sameManifests();
      Predicate<ManifestFile> differs = manifest -> !same.contains(manifest.path());
      before = from.files(filter, scanner.manifests(), differs);
      after = to.files(filter, scanner.manifests(), differs);
    }
    Side removed = new Side(from, before, after);
    Side added = new Side(to, after, before);
    List<String> names = new ArrayList<>(Column.names(columns()));
    String type = Sql.name(names.removeLast());
    if (withRowIds) {
      names.add(RowKey.ROW_ID);
    }
    Function<Side, String> rows =
        side ->
            withRowIds
                ? "SELECT %s FROM (%s)".formatted(Sql.names(names), side.rows().located())
                : side.rows().plain();
    if (removed.files.isEmpty()) {
      return "SELECT *, 'INSERT' AS %s FROM (%s)".formatted(type, rows.apply(added));
    }
    if (added.files.isEmpty()) {
      return "SELECT *, 'DELETE' AS %s FROM (%s)".formatted(type, rows.apply(removed));
    }
    return ifMixed.apply(
        net(
            names,
            type,
            "SELECT *, -1 AS %s FROM (%s) UNION ALL SELECT *, 1 FROM (%s)"
                .formatted(type, rows.apply(removed), rows.apply(added))));
  }

  /**
   * Lets equal rows cancel out, and gives each of the others as often as it is left.
   *
   * @param type a quoted column, which is -1 or 1 in {@code signed} and becomes DELETE or INSERT
   */
  public static String net(List<String> names, String type, String signed) {
    return """
    SELECT * EXCLUDE (%1$s), CASE WHEN %1$s > 0 THEN 'INSERT' ELSE 'DELETE' END AS %1$s FROM (
      SELECT %2$s, unnest(list_transform(range(abs(%1$s)), lambda copy: %1$s)) AS %1$s FROM (
        SELECT %2$s, CAST(sum(%1$s) AS BIGINT) AS %1$s FROM (%3$s) AS sides
        GROUP BY %2$s HAVING sum(sides.%1$s) <> 0))\
    """
        .formatted(type, Sql.names(names), signed);
  }

  /** Whether the second state is the first after one commit of that operation. */
  public boolean isOneCommit(String operation) {
    return from.uncommitted().isEmpty()
        && to.uncommitted().isEmpty()
        && to.snapshot()
            .filter(snapshot -> operation.equals(snapshot.operation()))
            .map(Snapshot::parentId)
            .filter(parent -> from.snapshot().map(Snapshot::snapshotId).equals(Optional.of(parent)))
            .isPresent();
  }

  /** The data manifests of both states whose rows no delete can tell apart. */
  private Set<String> sameManifests() {
    if (!from.schema().sameSchema(to.schema())
        || !manifests(from, ManifestContent.DELETES)
            .equals(manifests(to, ManifestContent.DELETES))) {
      return Set.of();
    }
    Set<String> same = manifests(from, ManifestContent.DATA);
    same.retainAll(manifests(to, ManifestContent.DATA));
    return same;
  }

  private static Set<String> manifests(TableState state, ManifestContent content) {
    return state.snapshot().stream()
        .flatMap(snapshot -> Manifests.of(snapshot, state.io()).stream())
        .filter(manifest -> manifest.content() == content)
        .map(ManifestFile::path)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** The rows of one state that the other may lack. */
  private final class Side {
    private final TableState state;
    private final List<PlannedFile> files = new ArrayList<>();
    private final List<BitSet> skipped = new ArrayList<>();

    Side(TableState state, List<PlannedFile> own, List<PlannedFile> others) {
      this.state = state;
      Map<String, List<PlannedFile>> ownByPath = byPath(own);
      Map<String, List<PlannedFile>> othersByPath = byPath(others);
      boolean readAlike = from.schema().sameSchema(to.schema());
      List<PlannedFile> shared = new ArrayList<>();
      List<PlannedFile> twins = new ArrayList<>();
      for (PlannedFile file : own) {
        String path = file.data().location();
        List<PlannedFile> same = othersByPath.getOrDefault(path, List.of());
        if (!readAlike
            || same.size() != 1
            || ownByPath.getOrDefault(path, List.of()).size() != 1
            || !keys(file.equalityDeletes()).equals(keys(same.getFirst().equalityDeletes()))) {
          files.add(file);
        } else if (!keys(file.positionDeletes()).equals(keys(same.getFirst().positionDeletes()))) {
          shared.add(file);
          twins.add(same.getFirst());
        }
      }
      skipped.addAll(scanner.deletedPositions(state, files));
      List<BitSet> deletedHere = scanner.deletedPositions(state, shared);
      List<BitSet> deletedThere = scanner.deletedPositions(state, twins);
      for (int i = 0; i < shared.size(); i++) {
        BitSet positions = deletedThere.get(i);
        positions.andNot(deletedHere.get(i));
        if (!positions.isEmpty()) {
          positions.flip(0, (int) shared.get(i).data().recordCount());
          files.add(shared.get(i));
          skipped.add(positions);
        }
      }
    }

    LiveRows rows() {
      return scanner.rows(state, files, skipped);
    }
  }

  private static Map<String, List<PlannedFile>> byPath(List<PlannedFile> files) {
    return files.stream().collect(groupingBy(file -> file.data().location()));
  }

  private static Set<String> keys(List<DeleteFile> deletes) {
    return deletes.stream()
        .map(delete -> delete.contentOffset() + " " + delete.location())
        .collect(toSet());
  }
}
