package dev.tarn.engine.lake.schema;

import dev.tarn.engine.table.ColumnChange;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/** Compares two schemas of a table by field id, at every depth. */
public final class SchemaDifference {
  private final Schema from;
  private final Schema to;
  private final List<ColumnChange> changes = new ArrayList<>();

  private SchemaDifference(Schema from, Schema to) {
    this.from = from;
    this.to = to;
  }

  public static List<ColumnChange> of(Schema from, Schema to) {
    SchemaDifference difference = new SchemaDifference(from, to);
    difference.compare("", from.asStruct(), to.asStruct());
    return List.copyOf(difference.changes);
  }

  private void compare(String parent, Type.NestedType before, Type.NestedType after) {
    for (NestedField field : before.fields()) {
      if (after.field(field.fieldId()) == null) {
        changes.add(
            new ColumnChange.Dropped(
                from.findColumnName(field.fieldId()), TypeMapping.toDuck(field.type())));
      }
    }
    for (NestedField field : after.fields()) {
      String name = to.findColumnName(field.fieldId());
      NestedField old = before.field(field.fieldId());
      if (old == null) {
        changes.add(new ColumnChange.Added(name, TypeMapping.toDuck(field.type())));
      } else {
        compare(name, old, field);
      }
    }
    if (!sharedIds(before, after).equals(sharedIds(after, before))) {
      changes.add(new ColumnChange.Reordered(parent));
    }
  }

  private void compare(String name, NestedField old, NestedField field) {
    if (!old.name().equals(field.name())) {
      changes.add(new ColumnChange.Renamed(from.findColumnName(old.fieldId()), name));
    }
    if (old.type().isNestedType() && field.type().isNestedType()) {
      compare(name, old.type().asNestedType(), field.type().asNestedType());
    } else if (!old.type().equals(field.type())) {
      changes.add(
          new ColumnChange.Retyped(
              name, TypeMapping.toDuck(old.type()), TypeMapping.toDuck(field.type())));
    }
    if (old.isRequired() != field.isRequired()) {
      changes.add(new ColumnChange.Required(name, field.isRequired()));
    }
  }

  private static List<Integer> sharedIds(Type.NestedType type, Type.NestedType other) {
    return type.fields().stream()
        .map(NestedField::fieldId)
        .filter(id -> other.field(id) != null)
        .toList();
  }
}
