package dev.tarn.app.ide.details;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.TableDetails;
import dev.tarn.engine.table.TableDetails.Member;
import javafx.scene.control.Label;

/** A table's columns, and the fields within them. */
public final class SchemaPage extends Page<TableDetails> {
  public SchemaPage(OpenTable open, OpenProject project) {
    super(open, project, (workspace, _) -> workspace.lake().view().details(open.name()));
    EntryTable<Member> list =
        new EntryTable<>("Columns", ColumnRequests::spell)
            .column("Column", 240, SchemaPage::indented, "code")
            .column("Type", 200, SchemaPage::type, "code")
            .column("NULL", 110, member -> member.required() ? "not allowed" : "allowed", "quiet")
            .column("Field id", 80, member -> Integer.toString(member.id()), "quiet")
            .column("Comment", 240, Member::comment);
    Label count = Parts.label("", "muted");
    content
        .getChildren()
        .addAll(
            mainOnly("columns"),
            bar(
                count,
                button("Add a column…", TableAction.ADD_COLUMN),
                button("Rename…", TableAction.RENAME_COLUMN, list, _ -> true),
                button(
                    "Widen…",
                    TableAction.WIDEN_COLUMN,
                    list,
                    member -> ColumnRequests.wider(member.type()).isPresent()),
                button("Describe…", TableAction.COMMENT_COLUMN, list, _ -> true),
                button("Drop…", TableAction.DROP_COLUMN, list, _ -> true)),
            Parts.growing(list));
    follow(
        details -> {
          count.setText(
              Counts.of(details.info().columns().size(), "column") + ". Pick one to change it.");
          list.show(details.fields());
        });
  }

  private static String indented(Member member) {
    return "  ".repeat(member.path().size() - 1) + member.path().getLast();
  }

  /** What a nested type holds has lines of its own. */
  private static String type(Member member) {
    return switch (member.type()) {
      case DataType.Struct _ -> "struct";
      case DataType.ListOf _ -> "list";
      case DataType.MapOf _ -> "map";
      case DataType.Simple _, DataType.Decimal _, DataType.Other _ -> member.type().label();
    };
  }
}
