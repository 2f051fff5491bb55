package dev.tarn.app.ide.details;

import dev.tarn.app.ide.project.EditorTab;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.project.Tabs;
import dev.tarn.app.ide.prompt.Answers;
import dev.tarn.app.ide.prompt.PlanPrompt;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What can be done to a table, from its pages, the side bar and the Lake menu. */
public enum TableAction {
  COMPACT("Compact…", MaintenanceRequests::compact),
  REWRITE_DELETES("Rewrite delete files…", MaintenanceRequests::rewriteDeletes),
  REWRITE_MANIFESTS("Rewrite manifests…", MaintenanceRequests::rewriteManifests),
  COMPACT_TOPIC("Compact a topic by key…", MaintenanceRequests::compactTopic),
  TRIM_TOPIC("Trim a topic…", MaintenanceRequests::trimTopic),
  EXPIRE("Expire snapshots…", MaintenanceRequests::expire),
  REMOVE_ORPHANS("Remove orphan files…", MaintenanceRequests::removeOrphans),
  ADD_COLUMN("Add a column…", ColumnRequests::add),
  RENAME_COLUMN("Rename a column…", ColumnRequests::rename),
  WIDEN_COLUMN("Widen a column…", ColumnRequests::widen),
  COMMENT_COLUMN("Describe a column…", ColumnRequests::comment),
  DROP_COLUMN("Drop a column…", ColumnRequests::drop),
  ADD_PARTITION_FIELD("Add a partition field…", LayoutRequests::addField),
  REPLACE_PARTITION_FIELD("Replace a partition field…", LayoutRequests::replaceField),
  DROP_PARTITION_FIELD("Drop a partition field…", LayoutRequests::dropField),
  SET_ORDER("Set the sort order…", LayoutRequests::order),

  CREATE_BRANCH("New branch of the table…", subject -> RefRequests.create(subject, true)),
  CREATE_TAG("New tag of the table…", subject -> RefRequests.create(subject, false)),
  SET_RETENTION("Set a branch's retention…", RefRequests::retention),
  DELETE_REF("Delete a branch or tag of the table…", RefRequests::delete),
  SET_PROPERTY("Set a property…", TableRequests::setProperty),
  REMOVE_PROPERTY("Remove a property…", TableRequests::removeProperty),
  RENAME("Rename the table…", TableRequests::rename),
  DROP("Drop the table…", TableRequests::drop);

  /** A run of actions that stand together in a menu. */
  public enum Topic {
    MAINTENANCE("Maintain the table", COMPACT, REMOVE_ORPHANS),
    COLUMNS("Columns", ADD_COLUMN, DROP_COLUMN),
    LAYOUT("Partitions and order", ADD_PARTITION_FIELD, SET_ORDER),
    REFS("The table's branches and tags", CREATE_BRANCH, DELETE_REF),
    TABLE("The table itself", SET_PROPERTY, DROP);

    private final String title;
    private final TableAction first;
    private final TableAction last;

    Topic(String title, TableAction first, TableAction last) {
      this.title = title;
      this.first = first;
      this.last = last;
    }

    public String title() {
      return title;
    }

    public Set<TableAction> actions() {
      return EnumSet.range(first, last);
    }
  }

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // They hold no state.
  private final Function<Subject, PlanPrompt.Request> request;

  TableAction(String title, Function<Subject, PlanPrompt.Request> request) {
    this.title = title;
    this.request = request;
  }

  public String title() {
    return title;
  }

  /** Reads the table afresh, and opens the action's dialog. */
  public void start(OpenProject project, TableName table) {
    start(project, table, "");
  }

  /** {@code picked} names the column, partition field, property or ref to start with. */
  void start(OpenProject project, TableName table, String picked) {
    Workspace workspace = project.lake().workspace();
    Services services = project.services();
    services
        .background()
        .start(
            () ->
                request.apply(
                    new Subject(workspace, workspace.lake().view().details(table), picked)),
            asked -> project.propose(asked, answers -> follow(project.tabs(), table, answers)),
            services.prompts().failure(title.replace("…", "")));
  }

  /** A tab does not outlive its table's name. */
  private void follow(Tabs tabs, TableName table, Answers answers) {
    if (this == RENAME || this == DROP) {
      List<EditorTab> open =
          tabs.all().stream()
              .filter(tab -> tab instanceof OpenTable shown && shown.name().equals(table))
              .toList();
      open.forEach(tabs::close);
      if (this == RENAME && !open.isEmpty()) {
        tabs.openTable(TableName.parse(answers.text(TableRequests.NEW_NAME)));
      }
    }
  }
}
