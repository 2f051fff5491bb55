package dev.tarn.app.ide.console;

import dev.tarn.app.ide.code.ScriptCompleter;
import dev.tarn.app.ide.code.SqlEditor;
import dev.tarn.app.ide.layout.Dock;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.theme.Theme;
import javafx.geometry.Side;
import javafx.scene.layout.StackPane;

/** The console's tab: its text above its results. */
public final class ConsoleView extends StackPane {

  private final OpenConsole console;
  private final SqlEditor editor;
  private final ResultPanel panel;

  public ConsoleView(OpenConsole console, OpenProject project) {
    this.console = console;

    String placeholder =
        "Type SQL, such as SHOW TABLES. Run takes the selection, or the statement at the caret.\n"
            + "Ctrl+Space lists the tables, columns, branches and procedures that fit.";
    editor = new SqlEditor(new ScriptCompleter(console::lexicon), placeholder);
    panel = new ResultPanel(console, project);
    console.text().subscribe(editor::setText);
    console.mistakes().subscribe(editor::setMistakes);
    console.setGuides(editor::requestFocus, editor::select);
    editor.onEdit(console::edit);
    getStyleClass().add("console");
    getStylesheets().add(Theme.resource(ConsoleView.class, "console.css"));
    getChildren()
        .add(new Dock(editor, panel, Side.BOTTOM, project.services().preferences().consolePanel()));
  }

  public OpenConsole console() {
    return console;
  }

  /** Runs the selection, or else the statement at the caret. */
  public void run() {
    editor.closeSuggestions();
    console.run(editor.selection());
  }

  public void undo() {
    editor.undo();
  }

  public void redo() {
    editor.redo();
  }

  public void toggleComment() {
    editor.toggleComment();
  }

  public void showRows() {
    panel.showRows();
  }

  public void showHistory() {
    panel.showHistory();
  }

  @Override
  public void requestFocus() {
    editor.requestFocus();
  }
}
