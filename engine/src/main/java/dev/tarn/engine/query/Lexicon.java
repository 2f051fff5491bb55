package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.lake.scan.MetadataTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.SqlFunction;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The names that a script can use, for editors.
 *
 * @param metadataTables the columns of each kind, such as {@code snapshots}
 */
public record Lexicon(
    List<TableInfo> tables,
    Map<String, List<Column>> metadataTables,
    List<Signature> procedures,
    List<SqlFunction> functions) {

  public static final Lexicon EMPTY = new Lexicon(List.of(), Map.of(), List.of(), List.of());

  /**
   * A procedure.
   *
   * @param parameters in the order of positional arguments
   * @param usage such as {@code name(table, [option])}
   */
  public record Signature(String name, List<String> parameters, String usage) {}

  /** Reads every table's metadata. One that is damaged is left out: a query on it says why. */
  public static Lexicon of(LakeView view, List<SqlFunction> functions) {
    List<TableInfo> tables = new ArrayList<>();
    Map<String, List<Column>> metadata = new TreeMap<>();
    for (TableName table : view.tables()) {
      try {
        view.describe(table).ifPresent(tables::add);
        for (String kind : MetadataTable.KINDS) {
          metadata.computeIfAbsent(kind, _ -> view.metadata(table, kind).columns());
        }
      } catch (TarnException damaged) {
        // The other tables are still worth completing.
      }
    }
    return new Lexicon(tables, metadata, Procedures.signatures(), functions);
  }

  /** The table whose name is {@code namespace.name}, in lower case. */
  public Optional<TableInfo> table(String name) {
    return tables.stream().filter(table -> table.name().toString().equals(name)).findFirst();
  }
}
