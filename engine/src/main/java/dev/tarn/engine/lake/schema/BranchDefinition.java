package dev.tarn.engine.lake.schema;

import static dev.tarn.engine.table.TableVersion.MAIN;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableDefinition;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * The columns, partitioning and properties that a table has on a branch. Iceberg keeps one set for
 * the whole table, which is main's. A branch's own schema and spec lie beside those, not current,
 * and each of its snapshots says in its summary how it differs. Here a definition is the table's
 * metadata with the branch's made current, so that all who read and write need know no more.
 */
public final class BranchDefinition {
  /** What the keys of those entries start with. */
  public static final String MARK = "tarn.branch.";

  /** The schema that was main's when the snapshot's own was derived; empty if main had none. */
  private static final String BASE_SCHEMA = MARK + "base-schema-id";

  private static final String SPEC = MARK + "spec-id";
  private static final String PROPERTY = MARK + "property.";

  /** The ids of the fields that main has lost by a write. Only ALTER TABLE drops one for all. */
  private static final String LOST = Settings.INTERNAL + "fields-lost-by-main";

  private BranchDefinition() {}

  /** Whether the table is on a branch. It can be on main without a snapshot. */
  public static boolean isOn(TableMetadata table, String branch) {
    return table.ref(branch) != null
        || (branch.equals(MAIN) && !table.properties().containsKey(Settings.OFF_MAIN));
  }

  /** The table as a branch has it; as main has it, if there is no such branch. */
  public static TableMetadata of(TableMetadata table, String branch) {
    SnapshotRef ref = table.ref(branch);
    return ref == null || branch.equals(MAIN) ? table : at(table, table.snapshot(ref.snapshotId()));
  }

  /** The table as a branch with this head has it. */
  public static TableMetadata at(TableMetadata table, Snapshot head) {
    return marked(table, head)
        .map(snapshot -> apply(table, snapshot))
        .orElseGet(() -> unmarked(table, head));
  }

  /** Whether a snapshot has a definition of its own, which has not reached main. */
  public static boolean isOwn(TableMetadata table, Snapshot head) {
    return marked(table, head).isPresent();
  }

  /** The definition that main gets by moving to a snapshot. */
  public static TableMetadata promoted(TableMetadata table, Snapshot head) {
    return adopt(Optional.of(table), isOwn(table, head) ? at(table, head) : table);
  }

  private static TableMetadata unmarked(TableMetadata table, Snapshot head) {
    Schema own = table.schemasById().getOrDefault(head.schemaId(), table.schema());
    Schema schema = overlay(table, own, own);
    return schema.sameSchema(table.schema())
        ? table
        : with(table, schema, table.defaultSpecId(), table.properties());
  }

  /** Main's columns, with what {@code own} has changed and those of it that main has lost. */
  private static Schema overlay(TableMetadata table, Schema base, Schema own) {
    Set<Integer> kept = lost(table);
    kept.removeIf(id -> own.findField(id) == null || table.schema().findField(id) != null);
    return kept.isEmpty() && base.sameSchema(own)
        ? table.schema()
        : SchemaOverlay.all(base, own, table.schema(), kept);
  }

  private static Set<Integer> lost(TableMetadata table) {
    return Arrays.stream(table.property(LOST, "").split(","))
        .filter(id -> !id.isEmpty())
        .map(Integer::valueOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * Plans a write to a branch. A table that is only on other branches is defined anew.
   *
   * @param location where the table goes, if there is none
   */
  public static WritePlan plan(
      Optional<TableMetadata> table,
      String branch,
      String location,
      TableWrite write,
      List<Column> input) {
    TableDefinition anew =
        new TableDefinition(write.table(), List.of(), write.partitionBy(), write.properties());
    WritePlan plan =
        WritePlan.of(
            table.map(
                found ->
                    isOn(found, branch)
                        ? of(found, branch)
                        : declare(found, branch, anew.withColumns(input))),
            location,
            write,
            input);
    table.ifPresent(found -> requireSameFormat(write.table(), found, branch, plan.metadata()));
    return plan;
  }

  /** The table as a branch has it after creating or replacing it there. */
  public static TableMetadata declare(
      TableMetadata table, String branch, TableDefinition definition) {
    TableMetadata old = of(table, branch);
    if (!isOn(table, MAIN) && !isOn(table, branch)) {
      old = with(table, table.schema(), table.defaultSpecId(), Map.of());
    }
    TableMetadata next = NewTable.replacing(definition, old);
    requireSameFormat(definition.table(), table, branch, next);
    return next;
  }

  private static void requireSameFormat(
      TableName name, TableMetadata table, String branch, TableMetadata next) {
    if (!branch.equals(MAIN)
        && isOn(table, MAIN)
        && next.formatVersion() != table.formatVersion()) {
      throw TarnException.invalid(
          ("The format of %s cannot change on a branch, since all its branches share it. On main,"
                  + " run ALTER TABLE %1$s SET TBLPROPERTIES ('format-version' = '%s').")
              .formatted(name, next.formatVersion()));
    }
  }

  /**
   * What a snapshot made with the definition {@code own} must say in its summary.
   *
   * @param main empty if the table is not on main
   */
  public static Map<String, String> marks(Optional<TableMetadata> main, TableMetadata own) {
    Map<String, String> marks = new HashMap<>();
    if (main.filter(found -> found.defaultSpecId() == own.defaultSpecId()).isEmpty()) {
      marks.put(SPEC, Integer.toString(own.defaultSpecId()));
    }
    changedProperties(main.map(TableMetadata::properties).orElse(Map.of()), own)
        .forEach((key, value) -> marks.put(PROPERTY + key, value));
    if (!marks.isEmpty()
        || main.filter(found -> found.currentSchemaId() == own.currentSchemaId()).isEmpty()) {
      marks.put(BASE_SCHEMA, main.map(found -> "" + found.currentSchemaId()).orElse(""));
    }
    return marks;
  }

  /** The metadata that a commit on a branch has left, with main's definition current again. */
  public static TableMetadata restore(Optional<TableMetadata> main, TableMetadata changed) {
    if (main.isEmpty()) {
      return TableMetadata.buildFrom(changed)
          .setProperties(Map.of(Settings.OFF_MAIN, "true"))
          .build();
    }
    TableMetadata old = main.get();
    return TableMetadata.buildFrom(
            with(changed, old.schema(), old.defaultSpecId(), old.properties()))
        .setDefaultSortOrder(old.defaultSortOrderId())
        .build();
  }

  /** A definition as main's, in place of the one that the table had {@code before}. */
  public static TableMetadata adopt(Optional<TableMetadata> before, TableMetadata definition) {
    TableMetadata.Builder next = TableMetadata.buildFrom(definition);
    if (definition.properties().containsKey(Settings.OFF_MAIN)) {
      next.removeProperties(Set.of(Settings.OFF_MAIN));
    }
    if (before.filter(old -> old.currentSchemaId() != definition.currentSchemaId()).isPresent()) {
      Set<Integer> lost = lost(definition);
      TypeUtil.indexById(before.get().schema().asStruct()).keySet().stream()
          .filter(id -> definition.schema().findField(id) == null)
          .forEach(lost::add);
      if (!lost.isEmpty()) {
        next.setProperties(Map.of(LOST, lost.stream().map(String::valueOf).collect(joining(","))));
      }
    }
    return next.build();
  }

  /**
   * The definition {@code target} with what {@code source} has added since {@code base}. No column
   * is lost, and of two with one name the target's stays.
   */
  public static TableMetadata merge(
      Optional<TableMetadata> base, TableMetadata source, TableMetadata target) {
    Schema schema =
        SchemaOverlay.additions(
            base.map(TableMetadata::schema).orElseGet(Schema::new),
            source.schema(),
            target.schema());
    // A definition can have made up a spec, whose id then means nothing to another.
    boolean isRepartitioned =
        base.filter(old -> !old.spec().compatibleWith(source.spec())).isPresent()
            && source.spec().fields().stream()
                .allMatch(field -> schema.findField(field.sourceId()) != null)
            && target.specsById().containsKey(source.defaultSpecId());
    Map<String, String> properties = new HashMap<>(target.properties());
    properties.putAll(changedProperties(base.orElse(target).properties(), source));
    return with(target, schema, (isRepartitioned ? source : target).defaultSpecId(), properties);
  }

  /** The table with another definition. Partitioning and order go if their columns are missing. */
  public static TableMetadata with(
      TableMetadata table, Schema schema, int specId, Map<String, String> properties) {
    TableMetadata base = table;
    TableMetadata.Builder next = TableMetadata.buildFrom(base);
    if (!schema.sameSchema(table.schema())) {
      base = PartitionSpecs.makeRoomFor(schema, table);
      next = TableMetadata.buildFrom(base).setCurrentSchema(schema, base.lastColumnId());
    }
    PartitionSpec spec = base.specsById().getOrDefault(specId, base.spec());
    if (spec.fields().stream().allMatch(field -> schema.findField(field.sourceId()) != null)) {
      next.setDefaultPartitionSpec(spec.specId());
    } else {
      next.setDefaultPartitionSpec(PartitionSpec.unpartitioned());
    }
    if (base.sortOrder().fields().stream()
        .anyMatch(key -> schema.findField(key.sourceId()) == null)) {
      next.setDefaultSortOrder(SortOrder.unsorted());
    }
    Map<String, String> all = new HashMap<>(properties);
    // Tarn's own records are of the whole table.
    all.keySet().removeIf(key -> key.startsWith(Settings.INTERNAL));
    table.properties().entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(Settings.INTERNAL))
        .forEach(entry -> all.put(entry.getKey(), entry.getValue()));
    if (!all.equals(base.properties())) {
      next.removeProperties(base.properties().keySet()).setProperties(all);
    }
    return next.build();
  }

  private static Map<String, String> changedProperties(Map<String, String> old, TableMetadata own) {
    Map<String, String> changed = new HashMap<>(own.properties());
    changed.entrySet().removeAll(old.entrySet());
    changed
        .keySet()
        .removeIf(key -> key.equals(Settings.OFF_MAIN) || key.startsWith(Settings.INTERNAL));
    return changed;
  }

  /**
   * The snapshot that says how a head differs from main. Other engines' snapshots say nothing, so
   * they are passed over; and what one in main's own past says has been main's since.
   */
  private static Optional<Snapshot> marked(TableMetadata table, Snapshot head) {
    for (Snapshot snapshot : SnapshotUtil.ancestorsOf(head.snapshotId(), table::snapshot)) {
      Map<String, String> summary = Objects.requireNonNullElse(snapshot.summary(), Map.of());
      if (summary.containsKey(SnapshotInfo.COMMIT)) {
        Snapshot main = table.currentSnapshot();
        return Optional.of(snapshot)
            .filter(_ -> summary.containsKey(BASE_SCHEMA))
            .filter(
                _ ->
                    main == null
                        || !SnapshotUtil.isAncestorOf(
                            main.snapshotId(), snapshot.snapshotId(), table::snapshot));
      }
    }
    return Optional.empty();
  }

  private static TableMetadata apply(TableMetadata table, Snapshot snapshot) {
    Map<String, String> summary = snapshot.summary();
    Schema schema = table.schemasById().getOrDefault(snapshot.schemaId(), table.schema());
    Map<String, String> properties = new HashMap<>(Map.of(Settings.OFF_MAIN, "true"));
    if (isOn(table, MAIN)) {
      properties = new HashMap<>(table.properties());
      Schema base =
          table.schemas().stream()
              .filter(old -> Integer.toString(old.schemaId()).equals(summary.get(BASE_SCHEMA)))
              .findFirst()
              .orElseGet(Schema::new);
      schema = overlay(table, base, schema);
    }
    for (Map.Entry<String, String> mark : summary.entrySet()) {
      if (mark.getKey().startsWith(PROPERTY)) {
        properties.put(mark.getKey().substring(PROPERTY.length()), mark.getValue());
      }
    }
    int spec = PropertyUtil.propertyAsInt(summary, SPEC, table.defaultSpecId());
    return with(table, schema, spec, properties);
  }
}
