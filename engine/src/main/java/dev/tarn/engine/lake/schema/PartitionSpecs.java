package dev.tarn.engine.lake.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.JsonUtil;

/** Builds a table's next partition spec. A field that an earlier spec had keeps its id and name. */
public final class PartitionSpecs {
  private static final int FIRST_FIELD_ID = 1000;

  private PartitionSpecs() {}

  static PartitionSpec build(
      Schema schema, List<PartitionTerm> terms, List<PartitionSpec> earlier) {
    List<PartitionField> known = earlier.stream().flatMap(spec -> spec.fields().stream()).toList();
    int nextId = known.stream().mapToInt(field -> field.fieldId() + 1).max().orElse(FIRST_FIELD_ID);
    Set<String> taken = new HashSet<>();
    known.forEach(field -> taken.add(field.name()));
    Set<String> seen = new HashSet<>();
    // Only the JSON form lets a caller choose the ids.
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("spec-id", 0);
    ArrayNode fields = json.putArray("fields");
    for (PartitionTerm term : terms) {
      int source = source(schema, term, "partition").fieldId();
      String transform = term.transform();
      if (!seen.add(source + transform)) {
        throw TarnException.invalid("The partition field " + term + " is given twice.");
      }
      Optional<PartitionField> old =
          known.stream()
              .filter(field -> field.sourceId() == source)
              .filter(field -> field.transform().toString().equals(transform))
              .findFirst();
      fields
          .addObject()
          .put("name", old.isPresent() ? old.get().name() : freeName(term, schema, source, taken))
          .put("transform", transform)
          .put("source-id", source)
          .put("field-id", old.isPresent() ? old.get().fieldId() : nextId++);
    }
    return PartitionSpecParser.fromJson(schema, json);
  }

  /**
   * Renames the partition fields, of any spec, whose names {@code schema} needs for new columns.
   * Iceberg cannot load a table with such a clash, and has no operation that edits an old spec.
   * Files refer to partition fields by id, so none is affected.
   */
  public static TableMetadata makeRoomFor(Schema schema, TableMetadata table) {
    List<PartitionField> fields =
        table.specs().stream().flatMap(spec -> spec.fields().stream()).toList();
    Set<String> taken = new HashSet<>(TypeUtil.indexByName(schema.asStruct()).keySet());
    table.schemas().forEach(old -> taken.addAll(TypeUtil.indexByName(old.asStruct()).keySet()));
    fields.forEach(field -> taken.add(field.name()));
    Map<Integer, String> renamed = new HashMap<>();
    for (PartitionField field : fields) {
      NestedField column = schema.findField(field.name());
      if (column != null && column.fieldId() != field.sourceId()) {
        renamed.computeIfAbsent(field.fieldId(), _ -> firstFree(field.name(), taken::add));
      }
    }
    if (renamed.isEmpty()) {
      return table;
    }
    JsonNode json = JsonUtil.parse(TableMetadataParser.toJson(table), node -> node);
    for (JsonNode field : json.path("partition-specs").findParents("field-id")) {
      ((ObjectNode) field)
          .put(
              "name",
              renamed.getOrDefault(field.path("field-id").asInt(), field.path("name").asText()));
    }
    return TableMetadataParser.fromJson(table.metadataFileLocation(), json);
  }

  static NestedField source(Schema schema, PartitionTerm term, String verb) {
    Map<String, NestedField> columns = new LinkedHashMap<>();
    collect("", schema.asStruct(), columns);
    NestedField source = columns.get(Sql.fold(term.column()));
    if (source == null) {
      throw TarnException.invalid(
          "Cannot %s by %s: there is no column %s.%s"
              .formatted(
                  verb, term, term.column(), Spelling.hint(term.column(), columns.keySet())));
    }
    if (source.type().isNestedType()
        || !Transforms.fromString(term.transform()).canTransform(source.type())) {
      throw TarnException.invalid(
          "Cannot %s by %s: it does not apply to the type %s. Cast the column, or choose another."
              .formatted(verb, term, TypeMapping.toDuck(source.type()).label()));
    }
    return source;
  }

  /** The fields that have one value in a row, so none inside a list or a map. */
  private static void collect(
      String prefix, Types.StructType struct, Map<String, NestedField> into) {
    for (NestedField field : struct.fields()) {
      into.put(Sql.fold(prefix + field.name()), field);
      if (field.type().isStructType()) {
        collect(prefix + field.name() + ".", field.type().asStructType(), into);
      }
    }
  }

  /** Iceberg's usual name, made different from every other field's and column's. */
  private static String freeName(PartitionTerm term, Schema schema, int source, Set<String> taken) {
    String column = schema.findColumnName(source);
    String usual =
        switch (term.kind()) {
          case IDENTITY -> column;
          case TRUNCATE -> column + "_trunc";
          case YEAR, MONTH, DAY, HOUR, BUCKET, VOID -> column + "_" + term.kind().spelling();
        };
    return firstFree(
        usual, name -> (name.equals(column) || schema.findField(name) == null) && taken.add(name));
  }

  private static String firstFree(String usual, Predicate<String> claim) {
    String name = usual;
    for (int n = 2; !claim.test(name); n++) {
      name = usual + "_" + n;
    }
    return name;
  }
}
