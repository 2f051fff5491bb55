package dev.tarn.engine.lake.change;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.Conversion;
import dev.tarn.engine.lake.schema.Nested;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowChange;
import dev.tarn.engine.table.RowChange.Action;
import dev.tarn.engine.table.RowChange.Assignment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/** The fields that one clause sets, and the row that it makes of their values. */
final class Assignments {
  private final RowChange change;
  private final Schema schema;
  private final List<List<NestedField>> paths = new ArrayList<>();
  private final List<String> values = new ArrayList<>();

  /** Finds the fields, and refuses one that the table lacks or that is set twice. */
  Assignments(RowChange change, Action action, Schema schema, List<Column> source) {
    this.change = change;
    this.schema = schema;
    switch (action) {
      case Action.Delete _ -> {}
      case Action.Assign(List<Assignment> assignments) ->
          assignments.forEach(each -> add(resolve(each.path()), each.value()));
      case Action.AssignInOrder(List<String> given) -> inOrder(given);
      case Action.AssignByName _ -> schema.columns().forEach(field -> byName(field, source));
    }
  }

  /** The expressions that give the values. */
  List<String> values() {
    return values;
  }

  /**
   * SQL for a column of the new row.
   *
   * @param computed for an index of {@link #values}, SQL that holds that value (as the name), and
   *     its type
   * @param old the column's value before, unless the row is new
   */
  String column(NestedField column, IntFunction<Column> computed, Optional<String> old) {
    return field(List.of(column), computed, old);
  }

  private String field(List<NestedField> path, IntFunction<Column> computed, Optional<String> old) {
    NestedField field = path.getLast();
    int index = paths.indexOf(path);
    if (index >= 0) {
      Column value = computed.apply(index);
      return Conversion.given(change.table(), spell(path), field, value.type(), value.name());
    }
    if (paths.stream().noneMatch(other -> startsWith(other, path))) {
      return old.orElseGet(() -> Conversion.absent(change.table(), spell(path), field));
    }
    return field.type().asStructType().fields().stream()
        .map(
            part -> {
              List<NestedField> longer = new ArrayList<>(path);
              longer.add(part);
              Optional<String> before = old.map(struct -> Nested.field(struct, part.name()));
              return Sql.name(part.name()) + " := " + field(longer, computed, before);
            })
        .collect(joining(", ", "struct_pack(", ")"));
  }

  private void inOrder(List<String> given) {
    List<NestedField> columns = schema.columns();
    if (given.size() != columns.size()) {
      throw TarnException.invalid(
          "%s has %s, but INSERT gives %s. Name the columns, as in INSERT (a, b) VALUES (...)."
              .formatted(
                  change.table(),
                  Counts.of(columns.size(), "column"),
                  Counts.of(given.size(), "value")));
    }
    IntStream.range(0, given.size()).forEach(i -> add(List.of(columns.get(i)), given.get(i)));
  }

  private void byName(NestedField field, List<Column> source) {
    if (Column.find(source, field.name()).isEmpty()) {
      throw TarnException.invalid(
          "* sets every column of %s, but the source has no column %s. Add it, or name the columns."
              .formatted(change.table(), field.name()));
    }
    add(
        List.of(field),
        Sql.name(change.source().orElseThrow().alias()) + "." + Sql.name(field.name()));
  }

  private void add(List<NestedField> path, String value) {
    for (List<NestedField> other : paths) {
      if (startsWith(other, path) || startsWith(path, other)) {
        throw TarnException.invalid(
            spell(path.size() > other.size() ? path : other) + " is set twice. Set it once.");
      }
    }
    paths.add(path);
    values.add(value);
  }

  private List<NestedField> resolve(List<String> names) {
    boolean isQualified =
        names.size() > 1 && Sql.fold(names.getFirst()).equals(Sql.fold(change.alias()));
    List<NestedField> path = new ArrayList<>();
    Type type = schema.asStruct();
    for (String name : names.subList(isQualified ? 1 : 0, names.size())) {
      if (!type.isStructType()) {
        throw TarnException.invalid(
            "%s is not a struct, so it has no field %s. Set it whole."
                .formatted(spell(path), name));
      }
      List<NestedField> fields = type.asStructType().fields();
      String missing =
          path.isEmpty() ? change.table() + " has no column " : spell(path) + " has no field ";
      path.add(
          fields.stream()
              .filter(field -> Sql.fold(field.name()).equals(Sql.fold(name)))
              .findFirst()
              .orElseThrow(
                  () ->
                      TarnException.invalid(
                          missing
                              + name
                              + "."
                              + Spelling.hint(
                                  name, fields.stream().map(NestedField::name).toList()))));
      type = path.getLast().type();
    }
    return path;
  }

  private static boolean startsWith(List<NestedField> path, List<NestedField> start) {
    return Collections.indexOfSubList(path, start) == 0;
  }

  private static String spell(List<NestedField> path) {
    return path.stream().map(NestedField::name).collect(joining("."));
  }
}
