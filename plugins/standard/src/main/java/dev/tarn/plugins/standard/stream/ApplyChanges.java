package dev.tarn.plugins.standard.stream;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.change.Changelog;
import dev.tarn.engine.stream.change.Replacements;
import java.util.List;
import java.util.Optional;

/** The {@code apply-changes} node. */
public final class ApplyChanges implements NodeType {
  private static final Setting<List<String>> KEY =
      Setting.optional(
          "key",
          SettingType.COLUMNS,
          "The columns by which a row replaces an earlier one. Without them, an undo repeats the"
              + " whole row.");
  private static final Setting<Fragment> UNDO =
      Setting.optional(
              "undo",
              SettingType.CONDITION,
              "Which rows remove one; the column _undo, if none is given.")
          .like("op = 'delete'");
  private static final Setting<List<String>> DROP =
      Setting.optional(
          "drop",
          SettingType.COLUMNS,
          "The columns that tell of the change and are no part of the row; those that changelog"
              + " adds, if none is given.");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "apply-changes",
          "Apply changes",
          "Turns plain rows that tell of changes into the changing rows that they stand for. It is"
              + " the inverse of changelog, and also takes upserts by key.",
          NodeSpec.Category.RESHAPE,
          "repeat",
          NodeSpec.Inputs.ONE,
          List.of(KEY, UNDO, DROP));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Input input = node.input();
    if (input.edge().withdraws()) {
      throw TarnException.invalid(
          "Rows of " + input.name() + " can be withdrawn already. Remove this node.");
    }
    List<String> key = node.find(KEY).orElse(List.of());
    Optional<String> undo =
        node.find(UNDO)
            .map(Fragment::sql)
            .or(
                () ->
                    Column.find(input.columns(), Changelog.UNDO.name())
                        .map(column -> Sql.name(column.name())));
    if (undo.isEmpty() && key.isEmpty()) {
      throw node.mistake(
          KEY,
          input.name()
              + " has no column _undo. Give a key by which rows replace others, or set undo.");
    }
    String condition = "CAST(" + undo.orElse("false") + " AS BOOLEAN)";
    node.describe("FROM " + input.sql() + " WHERE " + condition);
    List<String> dropped =
        node.find(DROP).orElse(Column.names(new Changelog(List.of(), true).added()));
    List<Column> own =
        input.columns().stream()
            .filter(column -> key.contains(column.name()) || !dropped.contains(column.name()))
            .toList();
    if (own.isEmpty()) {
      throw node.mistake(DROP, "No column would be left. Drop fewer.");
    }
    return new Operation.Operate(new Replacements(input, own, key, condition));
  }

  @Override
  public String summary(Draft draft) {
    return draft.items(KEY).isEmpty()
        ? draft.text(UNDO)
        : "by " + String.join(", ", draft.items(KEY));
  }
}
