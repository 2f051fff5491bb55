package dev.tarn.engine.lake.alter;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.catalog.DraftOperations;
import dev.tarn.engine.lake.schema.KeyProperty;
import dev.tarn.engine.lake.schema.NewTable;
import dev.tarn.engine.lake.schema.PartitionSpecs;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.Field;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Changes a draft's columns, at any depth. Names match whatever their case. */
record ColumnEdits(Draft draft) {
  void add(List<String> parent, Field field) {
    Optional<NestedField> holder = parent.isEmpty() ? Optional.empty() : Optional.of(find(parent));
    Type type = holder.map(NestedField::type).orElseGet(() -> schema().asStruct());
    if (!type.isStructType()) {
      throw TarnException.invalid(
          "%s is not a struct. The struct in a list is its .element, and in a map its .value."
              .formatted(String.join(".", parent)));
    }
    requireFree(type.asStructType().fields(), field.name());
    if (field.required()) {
      requireNoRows();
    }
    NestedField added = iceberg(field);
    String path = holder.map(this::nameOf).orElse(null);
    commit(
        update -> {
          if (field.required()) {
            update
                .allowIncompatibleChanges()
                .addRequiredColumn(path, field.name(), added.type(), added.doc());
          } else {
            update.addColumn(path, field.name(), added.type(), added.doc());
          }
        });
  }

  void change(List<String> path, Alteration.ColumnChange change) {
    NestedField field = find(path);
    String name = nameOf(field);
    switch (change) {
      case Alteration.Drop _ -> {
        requireUnused(field);
        commit(update -> update.deleteColumn(name));
      }
      case Alteration.Rename(String next) -> {
        requireFree(siblings(field), next);
        commit(update -> update.renameColumn(name, next));
        draft.set(KeyProperty.renamed(draft.metadata(), name, next));
      }
      case Alteration.Widen(DataType type) -> widen(field, type);
      case Alteration.Require(boolean required) -> {
        if (!required) {
          commit(update -> update.makeColumnOptional(name));
        } else if (field.isOptional()) {
          requireNoRows();
          commit(update -> update.allowIncompatibleChanges().requireColumn(name));
        }
      }
      case Alteration.Comment(String text) -> commit(update -> update.updateColumnDoc(name, text));
      case Alteration.Move(Optional<String> after) -> {
        Optional<String> other = after.map(sibling -> nameOf(member(siblings(field), sibling)));
        commit(
            update ->
                other.ifPresentOrElse(
                    found -> update.moveAfter(name, found), () -> update.moveFirst(name)));
      }
    }
  }

  private void widen(NestedField field, DataType type) {
    Type wanted = iceberg(Field.of(new Column(field.name(), type))).type();
    if (!wanted.isPrimitiveType()
        || !TypeUtil.isPromotionAllowed(field.type(), wanted.asPrimitiveType())) {
      throw TarnException.invalid(
          ("%s cannot go from %s to %s. Only integer to bigint, float to double and more digits for"
                  + " a decimal leave its files readable. For another type, use CREATE OR REPLACE"
                  + " TABLE with a cast.")
              .formatted(nameOf(field), TypeMapping.toDuck(field.type()).label(), type.label()));
    }
    commit(update -> update.updateColumn(nameOf(field), wanted.asPrimitiveType()));
  }

  private NestedField iceberg(Field field) {
    return NewTable.fields(List.of(field), draft.metadata().formatVersion()).getFirst();
  }

  /** Partition fields give way to columns that want their names. */
  private void commit(Consumer<UpdateSchema> change) {
    Function<Table, UpdateSchema> update =
        table -> {
          UpdateSchema pending = table.updateSchema();
          change.accept(pending);
          return pending;
        };
    Schema next =
        update.apply(new DraftOperations(draft.metadata(), draft.io()).table(draft.name())).apply();
    draft.set(PartitionSpecs.makeRoomFor(next, draft.metadata()));
    String key = TableProperties.DEFAULT_NAME_MAPPING;
    String mapping = draft.metadata().properties().get(key);
    draft.update(table -> update.apply(table).commit());
    if (mapping != null) {
      // Iceberg would give a new column the values that added files hold under its name.
      draft.update(table -> table.updateProperties().set(key, mapping).commit());
    }
  }

  private void requireNoRows() {
    if (!draft.metadata().snapshots().isEmpty()) {
      throw TarnException.invalid(
          "%s has snapshots, whose rows may have NULL there. To make a column NOT NULL, copy the rows into a new table that declares it so."
              .formatted(draft.name()));
    }
  }

  private void requireUnused(NestedField field) {
    if (siblings(field).isEmpty()) {
      throw TarnException.invalid(
          "%s is the only column at its level, so it cannot be dropped.".formatted(nameOf(field)));
    }
    Set<Integer> ids = TypeUtil.indexById(Types.StructType.of(field)).keySet();
    TableMetadata metadata = draft.metadata();
    if (metadata.spec().fields().stream().anyMatch(part -> ids.contains(part.sourceId()))) {
      throw TarnException.invalid(
          "%s is partitioned by %s. First DROP PARTITION FIELD."
              .formatted(draft.name(), nameOf(field)));
    }
    if (KeyProperty.has(metadata, nameOf(field))) {
      throw TarnException.invalid(
          "%s is in the key of %s. First change or unset its property %s."
              .formatted(nameOf(field), draft.name(), Settings.KEY));
    }
    if (metadata.sortOrder().fields().stream().anyMatch(key -> ids.contains(key.sourceId()))) {
      throw TarnException.invalid(
          "%s is ordered by %s. First give it another order, or WRITE UNORDERED."
              .formatted(draft.name(), nameOf(field)));
    }
  }

  private void requireFree(List<NestedField> fields, String name) {
    named(fields, name)
        .ifPresent(
            taken -> {
              throw TarnException.invalid(
                  "%s has a column %s already.".formatted(draft.name(), nameOf(taken)));
            });
  }

  /** The other fields of the struct that holds this one. */
  private List<NestedField> siblings(NestedField field) {
    Integer parent = TypeUtil.indexParents(schema().asStruct()).get(field.fieldId());
    Type holder = parent == null ? schema().asStruct() : schema().findType(parent);
    if (!holder.isStructType()) {
      throw TarnException.invalid(
          "%s is part of a list or a map. It cannot be dropped, renamed or moved."
              .formatted(nameOf(field)));
    }
    return holder.asStructType().fields().stream().filter(other -> !other.equals(field)).toList();
  }

  private NestedField find(List<String> path) {
    NestedField field = member(schema().columns(), path.getFirst());
    for (String name : path.subList(1, path.size())) {
      if (!field.type().isNestedType()) {
        throw TarnException.invalid(
            "%s is not a struct, so it has no fields.".formatted(nameOf(field)));
      }
      field = member(field.type().asNestedType().fields(), name);
    }
    return field;
  }

  private NestedField member(List<NestedField> fields, String name) {
    return named(fields, name)
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "%s has no column %s there.%s"
                        .formatted(
                            draft.name(),
                            name,
                            Spelling.hint(name, fields.stream().map(NestedField::name).toList()))));
  }

  private static Optional<NestedField> named(List<NestedField> fields, String name) {
    return fields.stream()
        .filter(field -> Sql.fold(field.name()).equals(Sql.fold(name)))
        .findFirst();
  }

  private String nameOf(NestedField field) {
    return schema().findColumnName(field.fieldId());
  }

  private Schema schema() {
    return draft.metadata().schema();
  }
}
