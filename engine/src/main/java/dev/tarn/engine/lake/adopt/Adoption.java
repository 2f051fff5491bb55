package dev.tarn.engine.lake.adopt;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.lake.io.ParquetFooter;
import dev.tarn.engine.lake.scan.FileQuery;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.Constants;
import dev.tarn.engine.lake.schema.Nested;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.write.CopiedImports;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.FileMetrics;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.FileImport;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Appends Parquet files to a table as they are, and where they lie. */
public final class Adoption {
  private final PendingTable pending;
  private final Warehouse warehouse;
  private final FileImport request;
  private final StoredTable table;
  private final PartitionSpec spec;
  private final FileColumns columns;
  private final FileMetrics metrics;
  private final Map<ParquetFooter.Shape, Map<String, Integer>> idsByShape = new HashMap<>();

  public Adoption(PendingTable pending, Warehouse warehouse, FileImport request) {
    this.pending = pending;
    this.warehouse = warehouse;
    this.request = request;
    this.table = pending.draft().table().orElseThrow();
    this.spec = table.metadata().spec();
    this.columns = new FileColumns(table.metadata());
    this.metrics = new FileMetrics(table.metadata());
  }

  /** Checks the files, and stages one snapshot with all that have rows. */
  public FileImport.Added stage() {
    Map<Integer, Optional<Object>> wanted = partitionFilter();
    List<DataFile> files = new ArrayList<>();
    for (Path file : SourceFolder.files(request.source())) {
      pending.session().cancellation().check();
      Map<String, Optional<String>> folders = SourceFolder.values(file);
      PartitionData partition = partition(file, folders);
      if (wanted.entrySet().stream()
          .allMatch(
              value ->
                  value.getValue().equals(Optional.ofNullable(partition.get(value.getKey()))))) {
        describe(file, folders.keySet(), partition).ifPresent(files::add);
      }
    }
    if (files.isEmpty()) {
      throw TarnException.invalid(
          "%s has no Parquet file with rows%s."
              .formatted(request.source(), wanted.isEmpty() ? "" : " in those partitions"));
    }
    String mapping = columns.nameMapping();
    pending.stage(draft -> append(draft, files, mapping));
    checkRows(files);
    return new FileImport.Added(
        files.size(), files.stream().map(DataFile::partition).distinct().count());
  }

  static TarnException refusal(Path file, String reason) {
    return TarnException.invalid(
        "Cannot add %s: %s. INSERT INTO can copy its rows instead.".formatted(file, reason));
  }

  private void append(Draft draft, List<DataFile> files, String mapping) {
    draft.requireSameDefinition();
    String key = TableProperties.DEFAULT_NAME_MAPPING;
    String current = draft.metadata().property(key, "");
    if (!current.equals(table.metadata().property(key, "")) && !current.equals(mapping)) {
      throw draft.conflict("added files with other column names", "Run again.");
    }
    List<DataFile> present =
        pending.scanner().plan(state(draft), RowFilter.ANY).stream()
            .map(PlannedFile::data)
            .toList();
    Set<String> taken = present.stream().map(DataFile::location).collect(toSet());
    if (request.refusesDuplicates()) {
      Set<Path> held = present.stream().map(this::real).collect(toSet());
      Predicate<DataFile> wasCopied = CopiedImports.noted(draft.metadata(), table.io());
      for (DataFile file : files) {
        if (!held.isEmpty() && wasCopied.test(file)) {
          throw TarnException.invalid(
              ("%s has had the rows of %s, and has since rewritten them into files of its own. To"
                      + " add them again, pass check_duplicate_files => false.")
                  .formatted(table.name(), real(file)));
        }
        if (held.contains(real(file))) {
          throw TarnException.invalid(
              "%s has %s already. To add its rows twice, pass check_duplicate_files => false."
                  .formatted(table.name(), real(file)));
        }
      }
    }
    draft.update(iceberg -> iceberg.updateProperties().set(key, mapping).commit());
    draft.commit(
        TableVersion.MAIN,
        iceberg -> {
          AppendFiles append = iceberg.newAppend();
          files.forEach(file -> append.appendFile(spelledApart(file, taken)));
          return append;
        });
  }

  /** Iceberg and its deletes know a file by its path, so each addition of one needs its own. */
  private DataFile spelledApart(DataFile file, Set<String> taken) {
    StringBuilder path = new StringBuilder(file.location());
    while (taken.contains(path.toString())) {
      path.insert(path.lastIndexOf("/"), "/.");
    }
    return DataFiles.builder(spec).copy(file).withPath(path.toString()).build();
  }

  private Optional<DataFile> describe(Path file, Set<String> inFolders, PartitionData partition) {
    if (warehouse.holds(file)) {
      throw refusal(file, "it lies in the lake, whose files belong to their own tables");
    }
    String location = table.io().recorded(file);
    if (!table.io().real(location).equals(file)) {
      throw refusal(file, "it lies where this project was before it was moved or copied");
    }
    ParquetFooter footer;
    try {
      footer = ParquetFooter.read(file);
    } catch (TarnException e) {
      throw TarnException.invalid(
          "Cannot add %s: it cannot be read as Parquet. Move it out of the folder."
              .formatted(file));
    }
    if (footer.rows() == 0) {
      return Optional.empty();
    }
    Map<String, Integer> ids = idsByShape.computeIfAbsent(footer.shape(), _ -> match(file, footer));
    for (NestedField column : table.metadata().schema().columns()) {
      if (inFolders.contains(Sql.fold(column.name()))
          && !ids.containsValue(column.fieldId())
          && !spec.identitySourceIds().contains(column.fieldId())) {
        throw refusal(
            file,
            "its %s is only in a folder's name, and %s is not partitioned by that column"
                .formatted(column.name(), table.name()));
      }
    }
    return Optional.of(
        DataFiles.builder(spec)
            .withPath(location)
            .withFormat(FileFormat.PARQUET)
            .withPartition(partition)
            .withFileSizeInBytes(file.toFile().length())
            .withMetrics(metrics.of(footer.comparableGroups(ids), Map.of()))
            .build());
  }

  private Map<String, Integer> match(Path file, ParquetFooter footer) {
    try {
      return columns.match(
          file,
          footer.shape().fields(),
          pending.session().describe("FROM " + FileQuery.read(List.of(file), "")));
    } catch (QueryException e) {
      throw Damage.of(file, e);
    }
  }

  private PartitionData partition(Path file, Map<String, Optional<String>> folders) {
    PartitionData partition = new PartitionData(spec.partitionType());
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      if (field.transform().isVoid()) {
        continue;
      }
      if (!field.transform().isIdentity()) {
        throw refusal(
            file, "the partition field " + field.name() + " is computed, and not a plain column");
      }
      Optional<String> text = folders.get(Sql.fold(source(field)));
      if (text == null) {
        throw refusal(file, "it is in no folder named " + source(field) + "=VALUE");
      }
      partition.set(i, text.map(found -> value(field, found)).orElse(null));
    }
    return partition;
  }

  /** The wanted values, by the positions of their partition fields. */
  private Map<Integer, Optional<Object>> partitionFilter() {
    List<String> names = spec.fields().stream().map(field -> Sql.fold(source(field))).toList();
    Map<Integer, Optional<Object>> wanted = new HashMap<>();
    request
        .partitions()
        .forEach(
            (name, text) -> {
              int index = names.indexOf(Sql.fold(name));
              if (index < 0) {
                throw TarnException.invalid(
                    "%s is not partitioned by %s.%s"
                        .formatted(table.name(), name, Spelling.hint(name, names)));
              }
              wanted.put(index, text.map(found -> value(spec.fields().get(index), found)));
            });
    return wanted;
  }

  private Object value(PartitionField field, String text) {
    Type type = spec.schema().findType(field.sourceId());
    return Constants.parse(type, text)
        .filter(value -> !(value instanceof Boolean) || value.toString().equals(Sql.fold(text)))
        .map(
            value ->
                type instanceof Types.FloatType ? (Object) ((Double) value).floatValue() : value)
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "%s=%s is no partition of %s, where that column is %s."
                        .formatted(
                            source(field), text, table.name(), TypeMapping.toDuck(type).label())));
  }

  private String source(PartitionField field) {
    return spec.schema().findColumnName(field.sourceId());
  }

  /** Reads only the columns that must not be NULL, or must agree with their folders. */
  private void checkRows(List<DataFile> files) {
    List<String> faults = new ArrayList<>();
    for (NestedField column : table.metadata().schema().columns()) {
      collectNullTests(column, Sql.name(column.name()), "true", faults);
    }
    for (int i = 0; i < spec.fields().size(); i++) {
      int index = i;
      NestedField column = spec.schema().asStruct().field(spec.fields().get(i).sourceId());
      if (column != null && spec.fields().get(i).transform().isIdentity()) {
        List<String> values =
            files.stream()
                .map(
                    file -> Constants.sql(column.type(), file.partition().get(index, Object.class)))
                .toList();
        faults.add(
            "WHEN %s IS DISTINCT FROM CAST(%s AS %s) THEN %s"
                .formatted(
                    Sql.name(column.name()),
                    FileQuery.byFile(values, Sql.name(Scanner.FILE)),
                    TypeMapping.toDuck(column.type()).sql(),
                    Sql.text("its column " + column.name() + " disagrees with its folder's name")));
      }
    }
    if (faults.isEmpty()) {
      return;
    }
    List<PlannedFile> planned =
        files.stream().map(file -> new PlannedFile(file, List.of(), List.of())).toList();
    pending
        .session()
        .forEach(
            "FROM (SELECT %s, CASE %s END AS fault FROM (%s)) WHERE fault IS NOT NULL LIMIT 1"
                .formatted(
                    Sql.name(Scanner.FILE),
                    String.join(" ", faults),
                    pending.scanner().locatedSql(state(pending.draft()), planned)),
            row -> {
              throw refusal(real(files.get(row.getInt(1))), row.getString(2));
            });
  }

  private void collectNullTests(
      NestedField field, String value, String hasParent, List<String> faults) {
    if (field.isRequired()) {
      String name = table.metadata().schema().findColumnName(field.fieldId());
      faults.add(
          "WHEN %s AND %s IS NULL THEN %s"
              .formatted(hasParent, value, Sql.text("it has NULL in the NOT NULL column " + name)));
    }
    if (field.type().isStructType()) {
      for (NestedField part : field.type().asStructType().fields()) {
        collectNullTests(part, Nested.field(value, part.name()), value + " IS NOT NULL", faults);
      }
    }
  }

  private Path real(DataFile file) {
    return table.io().real(file.location()).normalize();
  }

  private static TableState state(Draft draft) {
    return TableState.of(draft.table().orElseThrow(), TableVersion.CURRENT);
  }
}
