package dev.tarn.app.ide.contents;

import dev.tarn.app.ide.grid.HeldRows;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The columns in which to list some things. */
final class Listing<T> {
  private final List<Column> columns = new ArrayList<>();
  private final List<Function<T, Optional<?>>> cells = new ArrayList<>();

  Listing<T> text(String name, Function<T, String> value) {
    return maybe(name, DataType.Simple.VARCHAR, it -> Optional.of(value.apply(it)));
  }

  Listing<T> number(String name, Function<T, Long> value) {
    return maybe(name, DataType.Simple.BIGINT, it -> Optional.of(value.apply(it)));
  }

  Listing<T> maybe(String name, DataType type, Function<T, Optional<?>> value) {
    columns.add(new Column(name, type));
    cells.add(value);
    return this;
  }

  Contents.Grid of(String title, Supplier<List<T>> things) {
    return new Contents.Grid(
        title,
        (request, _) -> {
          List<T> all = things.get();
          // Unless they are to be sorted, only those asked for are spelt out.
          long wanted = request.sort().isPresent() ? all.size() : request.limit() + 1L;
          return HeldRows.first(
              new Rows(columns, all.stream().limit(wanted).map(this::row).toList(), false),
              request);
        });
  }

  private List<@Nullable String> row(T thing) {
    List<@Nullable String> row = new ArrayList<>();
    cells.forEach(cell -> row.add(cell.apply(thing).map(Object::toString).orElse(null)));
    return row;
  }
}
