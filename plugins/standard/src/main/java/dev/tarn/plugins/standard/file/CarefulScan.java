package dev.tarn.plugins.standard.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.data.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.jspecify.annotations.Nullable;

/**
 * Hands rows that Java reads to DuckDB, as text, through a table function. They are read only as
 * far as the query asks.
 */
final class CarefulScan implements AutoCloseable {
  private static final String FUNCTION = "tarn_read_file";

  /** A table function's arguments are plain values, so a query names its scan by a key. */
  private static final Map<String, CarefulScan> OPEN = new ConcurrentHashMap<>();

  private final String key = UUID.randomUUID().toString();
  private final int width;
  private final long rows;
  private final Supplier<Converter> converters;
  private final Function<Converter, @Nullable String @Nullable []> next;
  private final Set<Converter> running = ConcurrentHashMap.newKeySet();
  private volatile @Nullable RuntimeException failure;

  /**
   * Makes a scan known to the session's database.
   *
   * @param rows an estimate, for DuckDB's planner
   * @param next gives a row of {@code width} cells, or null at the end
   */
  CarefulScan(
      Session session,
      int width,
      long rows,
      Supplier<Converter> converters,
      Function<Converter, @Nullable String @Nullable []> next) {
    this.width = width;
    this.rows = rows;
    this.converters = converters;
    this.next = next;
    session.installScan(FUNCTION, new Scanner());
  }

  /** A query with a column for each cell that {@code columns} has one for. */
  String query(List<Optional<Column>> columns) {
    OPEN.put(key, this);
    StringJoiner select =
        new StringJoiner(", ", "SELECT ", " FROM " + FUNCTION + "(" + Sql.text(key) + ")");
    for (int i = 0; i < width; i++) {
      String cell = "c" + i;
      columns
          .get(i)
          .ifPresent(
              column -> select.add(cast(cell, column.type()) + " AS " + Sql.name(column.name())));
    }
    return select.toString();
  }

  /** Nested values go through text, because DuckDB's casts from JSON go through doubles. */
  static String cast(String cell, DataType type) {
    DataType texts = Types.mapLeaves(type, _ -> Simple.VARCHAR);
    String value =
        texts == Simple.VARCHAR
            ? cell
            : "CAST(CAST(%s AS JSON) AS %s)".formatted(cell, texts.sql());
    return "CAST(%s AS %s)".formatted(value, type.sql());
  }

  /** What stopped the scan, if anything did. */
  Optional<RuntimeException> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public void close() {
    OPEN.remove(key);
    running.forEach(Converter::close);
  }

  /** One run of a scan. {@code cells} are those that the query uses. */
  private record Pass(CarefulScan scan, Converter converter, List<Integer> cells) {}

  private static final class Scanner implements DuckDBTableFunction<CarefulScan, Pass, Object> {
    private static final int MOST_CHARACTERS_AT_ONCE = 1 << 22;

    @Override
    public CarefulScan bind(DuckDBTableFunctionBindInfo info) {
      CarefulScan scan = requireNonNull(OPEN.get(info.getParameter(0).getString()));
      for (int i = 0; i < scan.width; i++) {
        info.addResultColumn("c" + i, String.class);
      }
      info.setCardinality(scan.rows, false);
      return scan;
    }

    @Override
    public Pass init(DuckDBTableFunctionInitInfo info) {
      info.setMaxThreads(1);
      CarefulScan scan = info.getBindData();
      Converter converter = scan.converters.get();
      scan.running.add(converter);
      List<Integer> cells =
          IntStream.range(0, (int) info.getColumnCount())
              .mapToObj(column -> (int) info.getColumnIndex(column))
              .toList();
      return new Pass(scan, converter, cells);
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
      Pass pass = info.getInitData();
      try {
        List<@Nullable String[]> rows = take(pass, chunk.capacity());
        for (int column = 0; column < pass.cells().size() && !rows.isEmpty(); column++) {
          int cell = pass.cells().get(column);
          @Nullable String[] values = new String[rows.size()];
          for (int row = 0; row < values.length; row++) {
            values[row] = rows.get(row)[cell];
          }
          chunk.vector(column).setStrings(0, values);
        }
        return rows.size();
      } catch (RuntimeException e) {
        pass.scan().failure = e;
        throw e;
      }
    }

    private static List<@Nullable String[]> take(Pass pass, long most) {
      List<@Nullable String[]> rows = new ArrayList<>();
      long characters = 0;
      while (rows.size() < most && characters < MOST_CHARACTERS_AT_ONCE) {
        @Nullable String[] row = pass.scan().next.apply(pass.converter());
        if (row == null) {
          break;
        }
        rows.add(row);
        for (String cell : row) {
          characters += cell == null ? 1 : cell.length();
        }
      }
      return rows;
    }
  }
}
