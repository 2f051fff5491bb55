package dev.tarn.app.ide.details;

import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.engine.table.TableDetails;
import dev.tarn.engine.workspace.Workspace;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** How a table is partitioned and sorted, and the files, rows and bytes of each partition. */
public final class PartitionsPage extends Page<PartitionsPage.State> {
  /** The branch counts, since a check-out can change the rows without changing the definition. */
  record State(String branch, TableDetails details) {}

  public PartitionsPage(OpenTable open, OpenProject project) {
    super(
        open,
        project,
        (workspace, _) ->
            new State(workspace.lake().branch(), workspace.lake().view().details(open.name())));
    Label partitioning = Parts.label("", "mono");
    Label order = Parts.label("", "mono");
    Button replace = button("Replace…", TableAction.REPLACE_PARTITION_FIELD);
    Button drop = button("Drop…", TableAction.DROP_PARTITION_FIELD);
    RowsView rows = Parts.styled(new RowsView(project.services().background()), "details-rows");
    content
        .getChildren()
        .addAll(
            mainOnly("partitioning and order"),
            bar(
                fact("Partitioned by", partitioning),
                button("Add a field…", TableAction.ADD_PARTITION_FIELD),
                replace,
                drop),
            bar(fact("Sorted by", order), button("Change…", TableAction.SET_ORDER)),
            Parts.growing(rows));
    open.onClose(() -> rows.clear(""));
    follow(
        state -> {
          TableDetails details = state.details();
          List<String> fields = details.info().partitioning();
          partitioning.setText(fields.isEmpty() ? "nothing" : String.join(", ", fields));
          order.setText(
              details.order().isEmpty() ? "nothing" : LayoutRequests.spell(details.order()));
          replace.setDisable(fields.isEmpty());
          drop.setDisable(fields.isEmpty());
          Workspace workspace = project.workspace().on(state.branch());
          rows.refresh(
              (request, cancellation) -> Partitions.read(workspace, details, request, cancellation),
              List.of());
        });
  }

  private static Node fact(String name, Label value) {
    return Parts.styled(
        new HBox(Parts.rigid(Parts.label(name, "muted", "details-name")), value), "inline");
  }
}
