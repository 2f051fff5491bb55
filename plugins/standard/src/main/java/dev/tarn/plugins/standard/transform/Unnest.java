package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The {@code unnest} node. */
public final class Unnest implements NodeType {
  private static final Setting<String> COLUMN =
      Setting.required("column", SettingType.COLUMN, "The list, struct or map to open.");
  private static final Setting<Boolean> KEEP_EMPTY =
      Setting.optional(
              "keep-empty",
              SettingType.FLAG,
              "Whether a row whose list is empty or NULL stays, with NULL for the item.")
          .orElse(true);
  private static final Setting<String> POSITION =
      Setting.optional(
              "position",
              SettingType.TEXT,
              "A new column for each item's place in its list, from 1.")
          .like("position");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "unnest",
          "Unnest",
          "Opens a nested column. A list gives a row for each item, a struct a column for each"
              + " field, and a list of structs or a map both.",
          NodeSpec.Category.RESHAPE,
          "maximize-2",
          NodeSpec.Inputs.ONE,
          List.of(COLUMN, KEEP_EMPTY, POSITION));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Column column = Column.find(node.input().columns(), node.get(COLUMN)).orElseThrow();
    String name = Sql.name(column.name());
    return switch (column.type()) {
      case DataType.Struct struct -> {
        if (node.find(POSITION).isPresent()) {
          throw node.mistake(POSITION, "Only the items of a list or map have positions.");
        }
        yield Operation.transform(
            Operation.Reach.ONE_FOR_ONE, spread(node, struct, node.input().sql()));
      }
      case DataType.ListOf list -> rows(node, name, list.element());
      case DataType.MapOf map ->
          rows(
              node,
              "map_entries(" + name + ")",
              new DataType.Struct(
                  List.of(new Column("key", map.key()), new Column("value", map.value()))));
      case DataType.Simple _, DataType.Decimal _, DataType.Other _ ->
          throw node.mistake(
              COLUMN,
              column.name()
                  + " is "
                  + column.type().label()
                  + ", not a list, struct or map. To split text into a list, derive string_split("
                  + column.name()
                  + ", ',') first.");
    };
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(COLUMN);
  }

  private static Operation rows(NodeContext node, String list, DataType item) {
    // Lists unnested side by side are padded with NULL to the longest, so one of a single item
    // keeps the row.
    String places =
        "unnest(CASE WHEN len("
            + list
            + ") > 0 THEN range(1, len("
            + list
            + ") + 1) ELSE "
            + (node.get(KEEP_EMPTY) ? "[NULL]" : "[]")
            + " END)";
    List<String> names = Column.names(node.input().columns());
    node.find(POSITION)
        .ifPresent(position -> Clauses.requireDistinct(node, POSITION, names, List.of(position)));
    String position = node.find(POSITION).orElseGet(() -> Clauses.freeName("position", names));
    String query =
        Clauses.select(
            List.of(
                Clauses.replacing(Map.of(node.get(COLUMN), "unnest(" + list + ")")),
                Clauses.as(places, position)),
            node.input().sql());
    String from = "(" + query + ")";
    return Operation.transform(
        Operation.Reach.ROW_BY_ROW,
        item instanceof DataType.Struct struct
            ? spread(node, struct, from)
            : Clauses.select(kept(node).stream().map(Sql::name).toList(), from));
  }

  /** A field whose name is taken gets the column's name before it. */
  private static String spread(NodeContext node, DataType.Struct struct, String from) {
    String column = node.get(COLUMN);
    List<String> taken = new ArrayList<>(kept(node));
    taken.remove(column);
    List<String> items = new ArrayList<>();
    for (String name : kept(node)) {
      if (!name.equals(column)) {
        items.add(Sql.name(name));
        continue;
      }
      for (Column field : struct.fields()) {
        boolean isFree = Clauses.freeName(field.name(), taken).equals(field.name());
        taken.add(isFree ? field.name() : Clauses.freeName(column + "_" + field.name(), taken));
        items.add(
            Clauses.as(
                "struct_extract(" + Sql.name(column) + ", " + Sql.text(field.name()) + ")",
                taken.getLast()));
      }
    }
    return Clauses.select(items, from);
  }

  private static List<String> kept(NodeContext node) {
    return Stream.concat(
            Column.names(node.input().columns()).stream(), node.find(POSITION).stream())
        .toList();
  }
}
