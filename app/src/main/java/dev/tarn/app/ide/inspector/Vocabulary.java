package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.code.Completer;
import dev.tarn.app.ide.code.NameCompleter;
import dev.tarn.app.ide.code.SqlCompleter;
import dev.tarn.app.ide.code.SqlScope;
import dev.tarn.app.ide.code.Suggestion;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.sql.SqlFunction;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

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
    return names(() -> columns.get().stream().flatMap(Suggestion::partitionFields).toList(), true);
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
