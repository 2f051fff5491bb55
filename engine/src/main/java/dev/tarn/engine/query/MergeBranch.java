package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;

/** Merges a branch into another, in one table or in all. */
final class MergeBranch implements Procedure {
  private static final Parameter<String> BRANCH = Parameter.text("branch");
  private static final Parameter<String> TARGET = Parameter.text("target").optional();
  private static final Parameter<TableName> TABLE = Parameter.TABLE.optional();
  private static final Parameter<String> PREFER = Parameter.text("prefer").optional();

  @Override
  public String name() {
    return "merge_branch";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(BRANCH, TARGET, TABLE, PREFER);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    RefOperation.Merge merge =
        RefOperation.Merge.of(
            arguments.get(BRANCH),
            arguments.find(TARGET).orElse(step.view().branch()),
            arguments.find(TABLE),
            arguments.find(PREFER));
    return new Outcome.Shown(
        Result.of(
            step.session(),
            List.of(
                new Column("table", DataType.Simple.VARCHAR),
                new Column("change", DataType.Simple.VARCHAR)),
            step.transaction().merge(merge).stream()
                .map(
                    table ->
                        List.of(Optional.of(table.table().toString()), Optional.of(table.detail())))
                .toList()));
  }
}
