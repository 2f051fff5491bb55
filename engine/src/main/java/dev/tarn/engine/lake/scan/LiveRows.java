package dev.tarn.engine.lake.scan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.Nested;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;

/** The query for the rows of planned files that no delete removes, in order. */
final class LiveRows {
  private static final String FILE = Sql.name(Scanner.FILE);
  private static final String POSITION = Sql.name(Scanner.POSITION);

  private final FileQuery query;
  private final TableState table;
  private final List<PlannedFile> files;
  private final List<BitSet> skipped;
  private final Map<Partition, Integer> partitionNumbers = new HashMap<>();

  /** Equality delete files that one join applies. */
  private record Kind(List<Integer> fieldIds, boolean global) {}

  /** Takes, for each file, the positions to leave out. */
  LiveRows(FileQuery query, TableState table, List<PlannedFile> files, List<BitSet> skipped) {
    this.query = query;
    this.table = table;
    this.files = files;
    this.skipped = skipped;
  }

  /** The table's columns. */
  String plain() {
    return live(table.schema().columns(), List.of());
  }

  /** As {@link Scanner#locatedSql} describes. */
  String located() {
    return located(this::live);
  }

  /**
   * As {@link #located}, but a row that equality deletes remove stays, in no particular order, and
   * gets in a last column the least {@code commit} among those delete files.
   */
  String withEqualityDeaths(Function<DeleteFile, ?> commit, String column) {
    StringBuilder joins = new StringBuilder();
    StringJoiner deaths = new StringJoiner(", ", "least(", ")").add("CAST(NULL AS INTEGER)");
    equalities()
        .forEach(
            (kind, deletes) -> {
              String hits =
                  "list([%s, %s]) AS hits"
                      .formatted(
                          of(deletes, DeleteIndex::sequence, "stored"),
                          of(deletes, commit, "stored"));
              joins.append(" LEFT JOIN ").append(matching(kind, deletes, hits));
              deaths.add(
                  "list_min([\"tarn:hit\"[2] FOR \"tarn:hit\" IN %s.hits IF \"tarn:hit\"[1] > %s])"
                      .formatted(alias(kind), ofData(DeleteIndex::sequence)));
            });
    return located(
        (fields, more) -> {
          more.add(deaths + " AS " + Sql.name(column));
          return select(fields, more) + joins;
        });
  }

  private String located(BiFunction<List<NestedField>, List<String>, String> select) {
    List<NestedField> fields = new ArrayList<>(table.schema().columns());
    List<String> more = new ArrayList<>(List.of("live." + FILE, "live." + POSITION));
    if (table.metadata().formatVersion() >= 3) {
      fields.add(MetadataColumns.ROW_ID);
      fields.add(MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER);
      more.add(inherited(MetadataColumns.ROW_ID, ofData(DataFile::firstRowId) + " + " + POSITION));
      more.add(
          inherited(
              MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER,
              ofData(file -> file.firstRowId() == null ? "NULL" : file.dataSequenceNumber())));
    }
    return select.apply(fields, more);
  }

  private static String inherited(NestedField field, String otherwise) {
    return "coalesce(live.%1$s, CAST(%2$s AS BIGINT)) AS %1$s"
        .formatted(Sql.name(field.name()), otherwise);
  }

  private String live(List<NestedField> fields, List<String> more) {
    StringBuilder sql = new StringBuilder(select(fields, more));
    Map<Kind, List<DeleteFile>> equalities = equalities();
    if (equalities.isEmpty()) {
      return sql.toString();
    }
    equalities.forEach(
        (kind, deletes) -> {
          String newest =
              "max(%s) AS newest".formatted(of(deletes, DeleteIndex::sequence, "stored"));
          sql.append(
              " ANTI JOIN %s AND %s < %s.newest"
                  .formatted(
                      matching(kind, deletes, newest), ofData(DeleteIndex::sequence), alias(kind)));
        });
    // A join does not keep the order of its input.
    return "SELECT * FROM (%s ORDER BY live.%s, live.%s)".formatted(sql, FILE, POSITION);
  }

  private Map<Kind, List<DeleteFile>> equalities() {
    return files.stream()
        .flatMap(file -> file.equalityDeletes().stream())
        .distinct()
        .collect(groupingBy(this::kind, LinkedHashMap::new, toList()));
  }

  private String select(List<NestedField> fields, List<String> more) {
    List<NestedField> read = new ArrayList<>(fields);
    equalities().keySet().stream()
        .flatMap(kind -> kind.fieldIds().stream())
        .distinct()
        .forEach(id -> read.add(keyColumn(id)));
    List<FileQuery.Part> parts =
        IntStream.range(0, files.size())
            .mapToObj(i -> new FileQuery.Part(files.get(i).data(), skipped.get(i)))
            .toList();
    List<String> items = new ArrayList<>();
    table.schema().columns().forEach(field -> items.add("live." + Sql.name(field.name())));
    items.addAll(more);
    return "SELECT %s FROM (%s) AS live"
        .formatted(String.join(", ", items), query.sql(table, read, parts));
  }

  private Kind kind(DeleteFile delete) {
    return new Kind(
        delete.equalityFieldIds().stream().sorted().distinct().toList(),
        DeleteIndex.isGlobal(table.metadata(), delete));
  }

  private static String alias(Kind kind) {
    return Sql.name("deleted " + kind);
  }

  /** The right side and condition of a join to the deleted keys, each with an aggregate. */
  private String matching(Kind kind, List<DeleteFile> deletes, String aggregate) {
    List<NestedField> columns = kind.fieldIds().stream().map(this::keyColumn).toList();
    List<String> keys = new ArrayList<>();
    List<String> matches = new ArrayList<>();
    for (NestedField column : columns) {
      matches.add(key("live", column) + " IS NOT DISTINCT FROM ");
      keys.add(key("stored", column));
    }
    if (!kind.global()) {
      matches.add(ofData(this::partitionNumber) + " = ");
      keys.add(of(deletes, this::partitionNumber, "stored"));
    }
    String alias = alias(kind);
    return "(SELECT %s, %s FROM (%s) AS stored GROUP BY ALL) AS %s ON %s"
        .formatted(
            IntStream.range(0, keys.size())
                .mapToObj(i -> keys.get(i) + " AS key" + i)
                .collect(joining(", ")),
            aggregate,
            query.sql(
                table,
                columns,
                deletes.stream().map(file -> new FileQuery.Part(file, new BitSet())).toList()),
            alias,
            IntStream.range(0, matches.size())
                .mapToObj(i -> matches.get(i) + alias + ".key" + i)
                .collect(joining(" AND ")));
  }

  /** The column that holds an equality field and nothing else, under a name of its own. */
  private NestedField keyColumn(int fieldId) {
    Schema schema =
        FieldHistory.schemaWith(fieldId, table.schema(), table.metadata())
            .orElseThrow(
                () ->
                    TarnException.failed(
                        "Cannot read %s: it deletes rows by field %s, which none of its schemas has."
                            .formatted(table.name(), fieldId)));
    return NestedField.from(TypeUtil.select(schema, Set.of(fieldId)).columns().getFirst())
        .withName("tarn:key " + fieldId)
        .build();
  }

  private static String key(String relation, NestedField column) {
    String value = relation + "." + Sql.name(column.name());
    NestedField field = column;
    while (field.type().isStructType() && field.type().asStructType().fields().size() == 1) {
      field = field.type().asStructType().fields().getFirst();
      value = Nested.field(value, field.name());
    }
    return value;
  }

  private Integer partitionNumber(ContentFile<?> file) {
    return partitionNumbers.computeIfAbsent(Partition.of(file), _ -> partitionNumbers.size());
  }

  private String ofData(Function<DataFile, ?> number) {
    return of(files.stream().map(PlannedFile::data).toList(), number, "live");
  }

  /** SQL for a number that depends on the file that a row of {@code relation} comes from. */
  private static <F> String of(List<F> files, Function<F, ?> number, String relation) {
    return FileQuery.byFile(
        files.stream().map(file -> String.valueOf(number.apply(file))).toList(),
        relation + "." + FILE);
  }
}
