package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.code.Completer;
import dev.tarn.app.ide.code.NameCompleter;
import dev.tarn.app.ide.code.SqlCompleter;
import dev.tarn.app.ide.code.SqlScope;
import dev.tarn.app.ide.code.Suggestion;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.sql.SqlFunction;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What fields suggest. The slow parts are fetched in the background and used once they are here.
 */
final class Vocabulary {
  private static final List<String> TYPES =
      List.of(
          "varchar",
          "bigint",
          "integer",
          "double",
          "decimal(18,2)",
          "boolean",
          "date",
          "timestamp",
          "timestamptz",
          "time",
          "interval",
          "uuid",
          "json",
          "blob",
          "smallint",
          "float",
          "hugeint",
          "varchar[]");
  private static final Set<DataType> INSTANTS =
      Set.of(
          DataType.Simple.TIMESTAMP,
          DataType.Simple.TIMESTAMPTZ,
          DataType.Simple.TIMESTAMP_S,
          DataType.Simple.TIMESTAMP_MS,
          DataType.Simple.TIMESTAMP_NS);

  private final PipelineEditor editor;
  private List<SqlFunction> functions = List.of();
  private List<TableName> tables = List.of();
  private boolean askedForFunctions;

  Vocabulary(PipelineEditor editor) {
    this.editor = editor;
  }

  Completer sql(SettingType.Syntax syntax, Supplier<List<Input>> inputs) {
    if (!askedForFunctions) {
      askedForFunctions = true;
      fetch(editor.workspace()::functions, found -> functions = found);
    }
    if (syntax == SettingType.Syntax.QUERY) {
      fetchTables();
    }
    return new SqlCompleter(
        syntax, () -> new SqlScope(inputs.get(), editor.pipeline().params(), functions, tables));
  }

  Completer text() {
    return names(List::of, false);
  }

  Completer words(List<String> words) {
    return names(() -> words.stream().map(word -> Suggestion.of(word, "")).toList(), true);
  }

  Completer types() {
    return words(TYPES);
  }

  Completer tables() {
    fetchTables();
    return names(
        () -> tables.stream().map(table -> Suggestion.of(table.toString(), "table")).toList(),
        false);
  }

  Completer columns(Supplier<List<Column>> columns) {
    return names(
        () ->
            columns.get().stream()
                .map(column -> Suggestion.of(column.name(), column.type().label()))
                .toList(),
        true);
  }

  Completer partitionFields(Supplier<List<Column>> columns) {
    return names(() -> columns.get().stream().flatMap(Vocabulary::partitionFields).toList(), true);
  }

  private static Stream<Suggestion> partitionFields(Column column) {
    String name = SqlText.spell(column.name());
    DataType type = column.type();
    List<Suggestion> fields = new ArrayList<>();
    if (INSTANTS.contains(type) || type == DataType.Simple.DATE) {
      for (String unit : List.of("day", "month", "year", "hour")) {
        if (INSTANTS.contains(type) || !unit.equals("hour")) {
          fields.add(Suggestion.of(unit + "(" + name + ")", "each " + unit));
        }
      }
    }
    fields.add(Suggestion.of(name, "each value"));
    if (type.isInteger() || type == DataType.Simple.VARCHAR) {
      fields.add(Suggestion.of("bucket(16, " + name + ")", "by hash"));
      fields.add(
          Suggestion.of(
              "truncate(" + (type.isInteger() ? 1000 : 1) + ", " + name + ")", "by range"));
    }
    return fields.stream();
  }

  private Completer names(Supplier<List<Suggestion>> options, boolean closed) {
    return new NameCompleter(options, () -> editor.pipeline().params(), closed);
  }

  private void fetchTables() {
    fetch(() -> editor.workspace().lake().tables(), found -> tables = found);
  }

  private <T> void fetch(Supplier<T> work, Consumer<T> done) {
    editor.background().start(work, done, failure -> editor.tell(failure.getMessage()));
  }
}
