package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.code.CodeField;
import dev.tarn.app.ide.code.Completer;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.project.Project;
import java.io.File;
import java.util.List;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** Chooses the controls for each type of setting. */
record Editors(PipelineEditor editor, Vocabulary vocabulary, NodeFormModel node) {
  /** {@code example} is shown in an empty field, and {@code fallback} is a choice's default. */
  ValueEditor of(SettingType<?> type, ValueDraft draft, String example, String fallback) {
    String prompt = example.isEmpty() ? fallback : "e.g. " + example;
    return switch (type) {
      case SettingType.Text _, SettingType.Period _, SettingType.Whole _, SettingType.Percent _ ->
          plain(draft, vocabulary.text(), prompt);
      case SettingType.Flag _ -> options(draft, List.of("true", "false"), fallback);
      case SettingType.Choice choice -> options(draft, choice.options(), fallback);
      case SettingType.FilePath path -> {
        TextEditor field = plain(draft, vocabulary.text(), prompt);
        yield field.withButton(
            "folder", "Choose a file", () -> chooseFile(field, (TextDraft) draft, path.written()));
      }
      case SettingType.Table _ -> picker(draft, vocabulary.tables(), prompt, "namespace.name");
      case SettingType.ColumnName _ ->
          picker(draft, vocabulary.columns(node::columnsIn), "", "Choose a column");
      case SettingType.ColumnType _ -> picker(draft, vocabulary.types(), prompt, "Choose a type");
      case SettingType.PartitionField _ ->
          picker(draft, vocabulary.partitionFields(node::columnsIn), prompt, "Choose a field");
      case SettingType.Code(SettingType.Syntax syntax) ->
          new TextEditor(
              (TextDraft) draft,
              CodeField.sql(vocabulary.sql(syntax, node::inputs), lines(syntax)),
              prompt);
      case SettingType.ListOf<?> list when list.item() instanceof SettingType.ColumnName ->
          new ColumnsEditor((ListDraft) draft, vocabulary, node::columnsIn);
      case SettingType.ListOf<?> list when list.item() instanceof SettingType.OneOf choice ->
          RowsEditor.ofCards(
              (ListDraft) draft,
              (row, actions) -> new OneOfEditor(choice, (OneOfDraft) row, this, actions));
      case SettingType.OneOf _ ->
          throw new IllegalArgumentException("Only a list's item has a form");
      case SettingType.ListOf<?> list ->
          RowsEditor.ofList((ListDraft) draft, row -> of(list.item(), row, example, ""));
      case SettingType.MapOf<?> map ->
          RowsEditor.ofMap(
              (MapDraft) draft,
              key ->
                  map.key() instanceof SettingType.Text
                      ? plain(key, Completer.NOTHING, "name")
                      : of(map.key(), key, "", ""),
              value -> of(map.value(), value, example, ""));
    };
  }

  private static TextEditor plain(ValueDraft draft, Completer completer, String prompt) {
    return new TextEditor((TextDraft) draft, CodeField.plain(completer), prompt);
  }

  private static TextEditor picker(
      ValueDraft draft, Completer completer, String prompt, String orElse) {
    return plain(draft, completer, prompt.isEmpty() ? orElse : prompt).withChevron();
  }

  private ValueEditor options(ValueDraft draft, List<String> options, String fallback) {
    return new OptionsEditor(
        (TextDraft) draft,
        options,
        fallback,
        plain(draft, vocabulary.words(options), "${parameter}"));
  }

  private static int lines(SettingType.Syntax syntax) {
    return switch (syntax) {
      case QUERY -> 6;
      case CONDITION -> 2;
      case EXPRESSION, AGGREGATE, ORDERING -> 1;
    };
  }

  private void chooseFile(TextEditor field, TextDraft draft, boolean written) {
    Project project = editor.workspace().project();
    FileChooser chooser = new FileChooser();
    chooser.setTitle(written ? "Choose where to write" : "Choose a file to read");
    chooser.setInitialDirectory(project.folder().toFile());
    Window window = field.view().getScene().getWindow();
    File file = written ? chooser.showSaveDialog(window) : chooser.showOpenDialog(window);
    if (file != null) {
      draft.choose(project.relative(file.toPath()));
    }
  }
}
