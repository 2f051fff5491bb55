package dev.tarn.app.ide.details;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.engine.table.TableDetails;

/** A table's properties, with the defaults of those that matter most. */
public final class PropertiesPage extends Page<TableDetails> {
  public PropertiesPage(OpenTable open, OpenProject project) {
    super(open, project, (workspace, _) -> workspace.lake().view().details(open.name()));
    EntryTable<TableProperty> list =
        new EntryTable<>("Properties", TableProperty::key)
            .column("Property", 300, TableProperty::key, "code")
            .column("Value", 170, TableProperty::value, "code")
            .column("From", 90, property -> property.isSet() ? "the table" : "default", "quiet")
            .column("Meaning", 380, TableProperty::meaning, "quiet");
    content
        .getChildren()
        .addAll(
            mainOnly("properties"),
            bar(
                Parts.label("Double-click a property to change it.", "muted"),
                button("Add a property…", TableAction.SET_PROPERTY),
                button("Change…", TableAction.SET_PROPERTY, list, _ -> true),
                button(
                    "Remove…",
                    TableAction.REMOVE_PROPERTY,
                    list,
                    property -> property.isSet() && !property.key().equals(TableProperty.FORMAT))),
            Parts.growing(list));
    follow(details -> list.show(TableProperty.all(details.info())));
  }
}
