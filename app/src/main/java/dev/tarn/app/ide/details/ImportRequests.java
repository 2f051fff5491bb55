package dev.tarn.app.ide.details;

import dev.tarn.app.ide.project.EditorTab;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.prompt.Answers;
import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.app.ide.prompt.PlanPrompt.Request;
import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import java.util.List;

/** The dialogs that take in other engines' tables and files, without copying them. */
public final class ImportRequests {
  private static final String TABLE = "Table";

  private ImportRequests() {}

  public static void registerTable(OpenProject project) {
    Workspace workspace = project.lake().workspace();
    Entry file =
        Entry.of("Metadata file", Entry.Kind.FILE, "").hinting("trips/metadata/v3.metadata.json");
    Entry table = Entry.text(TABLE, "").hinting("namespace.name");
    project.propose(
        new Request(
            "Register a table",
            "Opens an Iceberg table that another engine wrote, where it lies. Tarn never changes"
                + " files outside the lake. A path starts at the project.",
            List.of(file, table),
            "Register",
            false,
            (answers, cancellation) ->
                call(
                    workspace,
                    "register_table",
                    answers.text(table),
                    answers.text(file),
                    cancellation)),
        answers -> openTable(project, answers));
  }

  public static void addFiles(OpenProject project) {
    List<String> tables = project.lake().tables().get().stream().map(TableName::toString).toList();
    if (tables.isEmpty()) {
      project
          .services()
          .prompts()
          .ask(
              "There is no table to add files to",
              "Create one with their columns first, as in CREATE TABLE shop.events AS FROM"
                  + " 'data/events/*.parquet' LIMIT 0.");
      return;
    }
    Workspace workspace = project.lake().workspace();
    Entry source = Entry.of("Folder or file", Entry.Kind.FOLDER, "").hinting("data/events");
    Entry table =
        Entry.choice(TABLE, tables, project.tabs().active().get().map(EditorTab::title).orElse(""));
    project.propose(
        new Request(
            "Add Parquet files to a table",
            "Appends them in one snapshot, where they lie, so they must stay as they are. Folders"
                + " such as year=2026 give partition values. A path starts at the project.",
            List.of(source, table),
            "Add",
            false,
            (answers, cancellation) ->
                call(
                    workspace,
                    "add_files",
                    answers.text(table),
                    answers.text(source),
                    cancellation)),
        answers -> openTable(project, answers));
  }

  private static Proposal call(
      Workspace workspace, String procedure, String table, String path, Cancellation cancellation) {
    String sql =
        "CALL %s(%s, %s)"
            .formatted(procedure, Sql.text(TableName.parse(table).toString()), Sql.text(path));
    return SqlProposal.of(workspace, sql, "", cancellation);
  }

  private static void openTable(OpenProject project, Answers answers) {
    project.tabs().openTable(TableName.parse(answers.text(TABLE)));
  }
}
