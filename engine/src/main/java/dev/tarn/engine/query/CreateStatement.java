package dev.tarn.engine.query;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.TableDetails;
import dev.tarn.engine.table.TableInfo;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Spells the statements that would create a table as it is now, without its rows. */
final class CreateStatement {
  /** The properties that say something of this table's files, which a new table would not have. */
  private static final Set<String> OF_ITS_FILES =
      Set.of(Settings.REGISTERED_FOLDER, Settings.OFF_MAIN, "schema.name-mapping.default");

  private final TableDetails table;
  private final Map<List<String>, List<TableDetails.Member>> byParent;

  CreateStatement(TableDetails table) {
    this.table = table;
    this.byParent =
        table.fields().stream()
            .collect(groupingBy(field -> field.path().subList(0, field.path().size() - 1)));
  }

  String text() {
    TableInfo info = table.info();
    String name = SqlText.spell(info.name().namespace()) + "." + SqlText.spell(info.name().name());
    Map<String, String> properties = new TreeMap<>(info.properties());
    properties.put("format-version", Integer.toString(info.formatVersion()));
    properties.keySet().removeIf(OF_ITS_FILES::contains);
    return "CREATE TABLE "
        + name
        + fields(List.of()).collect(joining(",\n  ", " (\n  ", ")"))
        + (info.partitioning().isEmpty()
            ? ""
            : "\nPARTITIONED BY (" + String.join(", ", info.partitioning()) + ")")
        + properties.entrySet().stream()
            .map(property -> Sql.text(property.getKey()) + " = " + Sql.text(property.getValue()))
            .collect(joining(",\n  ", "\nTBLPROPERTIES (\n  ", ")"))
        + (table.order().isEmpty()
            ? ""
            : table.order().stream()
                .map(
                    key ->
                        key.transform()
                            + (key.descending() ? " DESC" : " ASC")
                            + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"))
                .collect(joining(", ", ";\nALTER TABLE " + name + " WRITE ORDERED BY ", "")));
  }

  private Stream<String> fields(List<String> parent) {
    return members(parent)
        .map(
            field ->
                SqlText.spell(field.path().getLast())
                    + " "
                    + type(field)
                    + (field.required() ? " NOT NULL" : "")
                    + (field.comment().isEmpty() ? "" : " COMMENT " + Sql.text(field.comment())));
  }

  private String type(TableDetails.Member field) {
    return switch (field.type()) {
      case DataType.Struct _ -> fields(field.path()).collect(joining(", ", "struct<", ">"));
      case DataType.ListOf _ -> "array<" + types(field) + ">";
      case DataType.MapOf _ -> "map<" + types(field) + ">";
      case DataType.Simple _, DataType.Decimal _, DataType.Other _ -> field.type().label();
    };
  }

  private String types(TableDetails.Member field) {
    return members(field.path()).map(this::type).collect(joining(", "));
  }

  private Stream<TableDetails.Member> members(List<String> parent) {
    return byParent.getOrDefault(parent, List.of()).stream();
  }
}
