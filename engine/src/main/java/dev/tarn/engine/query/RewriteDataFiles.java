package dev.tarn.engine.query;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.sql.CompactionText;
import dev.tarn.engine.table.FileFilter;
import dev.tarn.engine.table.Layout;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Compacts a table's data files. */
final class RewriteDataFiles implements MaintenanceProcedure {
  static final Parameter<Map<String, String>> OPTIONS =
      Parameter.entries("options").map(RewriteDataFiles::withoutNulls).optional();
  static final Parameter<FileFilter> WHERE =
      Parameter.text("where").map(CompactionText::filter).optional();

  private static final Parameter<String> STRATEGY = Parameter.text("strategy").optional();
  private static final Parameter<String> ORDER = Parameter.text("sort_order").optional();

  @Override
  public String name() {
    return "rewrite_data_files";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.TABLE, STRATEGY, ORDER, OPTIONS, WHERE, BRANCH, DRY_RUN);
  }

  @Override
  public Maintenance request(Arguments arguments, Step step) {
    Optional<String> strategy = arguments.find(STRATEGY);
    return new Maintenance.Compact(
        arguments.get(Parameter.TABLE),
        arguments.find(BRANCH),
        arguments
            .find(ORDER.map(order -> CompactionText.layout(strategy, Optional.of(order))))
            .or(
                () ->
                    arguments.find(
                        STRATEGY.map(_ -> CompactionText.layout(strategy, Optional.empty()))))
            .orElse(new Layout.BinPack()),
        arguments.find(WHERE).orElse(FileFilter.ALL),
        arguments.find(OPTIONS).orElse(Map.of()));
  }

  @Override
  public Outcome result(MaintenanceReport report, Session session) {
    return Outcome.numbers(
        session,
        List.of(
            "rewritten_data_files_count",
            "added_data_files_count",
            "rewritten_bytes_count",
            "failed_data_files_count",
            "removed_delete_files_count"),
        Stream.of(
                report.removed(Kind.DATA).files(),
                report.added(Kind.DATA).files(),
                report.removed(Kind.DATA).bytes(),
                0L,
                report
                    .removed(Kind.POSITION_DELETES)
                    .plus(report.removed(Kind.EQUALITY_DELETES))
                    .files())
            .map(Optional::of)
            .toList());
  }

  @Override
  public Outcome plan(MaintenanceReport plan, Session session) {
    return withGroups(plan, session);
  }

  /** A plan's row, and after it the list of its groups. */
  static Outcome withGroups(MaintenanceReport plan, Session session) {
    String groups =
        plan.groups().stream()
            .map(
                group ->
                    "(%s, %s, %s, %s)"
                        .formatted(
                            Sql.text(group.partition()),
                            group.inputs().stream()
                                .map(file -> Sql.text(file.path()))
                                .collect(joining(", ", "[", "]")),
                            group.outputs().files(),
                            group.outputs().bytes()))
            .collect(joining(", ", "[", "]"));
    StringJoiner sql = new StringJoiner(", ", "SELECT ", "");
    for (int i = 0; i < MaintenanceReport.COLUMNS.size(); i++) {
      Column column = MaintenanceReport.COLUMNS.get(i);
      sql.add(
          "CAST(%s AS %s) AS %s"
              .formatted(Sql.text(plan.row().get(i)), column.type().sql(), column.name()));
    }
    sql.add(
        "CAST(%s AS STRUCT(partition VARCHAR, files VARCHAR[], files_added BIGINT, bytes_added BIGINT)[]) AS groups"
            .formatted(groups));
    return new Outcome.Shown(new Result(session, session.describe(sql.toString()), sql.toString()));
  }

  private static Map<String, String> withoutNulls(Map<String, Optional<String>> entries) {
    Map<String, String> options = new LinkedHashMap<>();
    entries.forEach((key, value) -> value.ifPresent(text -> options.put(key, text)));
    return options;
  }
}
