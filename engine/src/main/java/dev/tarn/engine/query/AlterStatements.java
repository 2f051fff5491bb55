package dev.tarn.engine.query;

import static dev.tarn.engine.table.LakeRef.kind;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.Statement;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Runs the forms of ALTER TABLE, and shows the properties that it sets. */
final class AlterStatements {
  private AlterStatements() {}

  static Outcome properties(Statement.ShowProperties show, Step step) {
    TableInfo table = step.describe(show.table());
    Map<String, String> properties = new TreeMap<>(table.properties());
    properties.put("format-version", Integer.toString(table.formatVersion()));
    return new Outcome.Shown(
        Result.of(
            step.session(),
            List.of(
                new Column("key", DataType.Simple.VARCHAR),
                new Column("value", DataType.Simple.VARCHAR)),
            properties.entrySet().stream()
                .map(entry -> List.of(Optional.of(entry.getKey()), Optional.of(entry.getValue())))
                .toList()));
  }

  static Outcome alter(Statement.AlterTable alter, Step step) {
    TableName table = step.describe(alter.table()).name();
    for (Located<Alteration> alteration : alter.steps()) {
      Step.at(
          alteration.span(),
          () -> {
            step.transaction().alter(table, alteration.value());
            return table;
          });
    }
    return new Outcome.Told("Altered " + table + ".");
  }

  static Outcome rename(Statement.RenameTable rename, Step step) {
    TableName table = step.describe(rename.table()).name();
    step.transaction().rename(table, rename.to().value());
    return new Outcome.Told("Renamed %s to %s.".formatted(table, rename.to().value()));
  }

  static Outcome put(Statement.PutRef put, Step step) {
    requireMain(step);
    TableInfo table = step.describe(put.table());
    RefChange.Put ref = put.ref();
    boolean exists =
        has(table, new Located<>(ref.name(), put.name()), ref.isBranch(), put.mustExist());
    String what = kind(ref.isBranch()) + " " + ref.name();
    if (exists && put.ifExists() == Statement.IfExists.KEEP) {
      return new Outcome.Told(
          "%s has a %s already, which stays as it is.".formatted(table.name(), what));
    }
    if (exists && put.ifExists() == Statement.IfExists.FAIL) {
      throw new SqlMistake(
          "%s has a %s already. Write CREATE OR REPLACE to move it.".formatted(table.name(), what),
          put.name());
    }
    step.transaction().change(table.name(), ref);
    return new Outcome.Told(
        "%s %s of %s.".formatted(exists ? "Replaced" : "Created", what, table.name()));
  }

  static Outcome drop(Statement.DropRef drop, Step step) {
    requireMain(step);
    TableInfo table = step.describe(drop.table());
    String what = kind(drop.isBranch()) + " " + drop.name().value();
    if (!has(table, drop.name(), drop.isBranch(), drop.mustExist())) {
      return new Outcome.Told("%s has no %s to drop.".formatted(table.name(), what));
    }
    step.transaction().change(table.name(), new RefChange.Drop(drop.name().value()));
    return new Outcome.Told("Dropped %s of %s.".formatted(what, table.name()));
  }

  /** Whether the table has that ref. Throws if it is of the other kind, or missing but needed. */
  private static boolean has(
      TableInfo table, Located<String> name, boolean isBranch, boolean mustExist) {
    List<String> names = table.refs().stream().map(TableInfo.Ref::name).toList();
    int index = names.indexOf(name.value());
    if (index >= 0 && table.refs().get(index).isBranch() != isBranch) {
      throw new SqlMistake(
          "%s is a %s of %s, not a %s."
              .formatted(name.value(), kind(!isBranch), table.name(), kind(isBranch)),
          name.span());
    }
    if (index < 0 && mustExist) {
      throw new SqlMistake(
          "%s has no %s %s.%s"
              .formatted(
                  table.name(), kind(isBranch), name.value(), Spelling.hint(name.value(), names)),
          name.span());
    }
    return index >= 0;
  }

  private static void requireMain(Step step) {
    step.view().requireMain("ALTER TABLE", "branches and tags belong to the whole table");
  }
}
