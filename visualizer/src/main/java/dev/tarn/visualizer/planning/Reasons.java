package dev.tarn.visualizer.planning;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.ColumnStatistics;
import dev.tarn.engine.table.ColumnStatistics.Bound;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.ScanPlan;
import dev.tarn.engine.table.TableFiles;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says why a manifest or a file is skipped, with the values that it records. */
public record Reasons(TableFiles files, List<Column> columns) {
  private static final int MOST_PARTS = 4;

  /** Such as "amount is 3 to 90, which rules out amount > 100". Empty for a file that is read. */
  public String of(Judged file) {
    return file.verdict()
        .skip()
        .map(
            skip ->
                switch (skip.cause()) {
                  case MANIFEST -> "its manifest's " + of(file.listed());
                  case PARTITION -> file.file().partition() + rulesOut(skip);
                  case BOUNDS -> bounds(file, skip.condition()) + rulesOut(skip);
                  case UNNEEDED -> "it applies to no data file that is read";
                })
        .orElse("");
  }

  String of(ScanPlan.Listed listed) {
    String ranges =
        String.join(
            " and ",
            listed.manifest().partitions().stream()
                .map(
                    it ->
                        it.field()
                            + " is "
                            + span(it.lower(), it.upper())
                            + (it.hasNull() && it.lower().isPresent() ? " or NULL" : ""))
                .toList());
    return listed
        .skip()
        .map(skip -> (ranges.isEmpty() ? "partitioning" : ranges) + rulesOut(skip))
        .orElse(ranges);
  }

  /** What each live file of a manifest records of a column. */
  static List<Optional<ColumnStatistics>> statistics(
      TableFiles files, Manifest manifest, String column) {
    List<Optional<ColumnStatistics>> all = files.statistics(manifest, column);
    if (manifest.deleted().files() == 0) {
      return all;
    }
    List<FileEntry> entries = files.entries(manifest);
    return IntStream.range(0, all.size())
        .filter(i -> entries.get(i).isLive())
        .mapToObj(all::get)
        .toList();
  }

  /** The columns that a filter names, in its order. */
  static Stream<String> named(RowFilter filter) {
    return switch (filter) {
      case RowFilter.All(List<RowFilter> parts) ->
          parts.stream().flatMap(Reasons::named).distinct();
      case RowFilter.Either(List<RowFilter> parts) ->
          parts.stream().flatMap(Reasons::named).distinct();
      case RowFilter.IsNull test -> Stream.of(test.column());
      case RowFilter.Compare test -> Stream.of(test.column());
    };
  }

  static String span(Optional<String> lower, Optional<String> upper) {
    return lower.equals(upper)
        ? lower.orElse("NULL")
        : lower.orElse("…") + " to " + upper.orElse("…");
  }

  /** A filter, as SQL would say it. */
  String spell(RowFilter filter) {
    return switch (filter) {
      case RowFilter.All(List<RowFilter> parts) -> spell(parts, " AND ", "any row");
      case RowFilter.Either(List<RowFilter> parts) -> spell(parts, " OR ", "every row");
      case RowFilter.IsNull(String column, boolean expected) ->
          column + (expected ? " IS NULL" : " IS NOT NULL");
      case RowFilter.Compare(String column, RowFilter.Operator operator, String value) -> {
        boolean isNumber =
            Column.find(columns, column).filter(it -> it.type().isNumber()).isPresent();
        yield column + " " + sign(operator) + " " + (isNumber ? value : Sql.text(value));
      }
    };
  }

  private String spell(List<RowFilter> parts, String word, String none) {
    if (parts.size() == 1) {
      return spell(parts.getFirst());
    }
    List<String> spelt =
        parts.stream()
            .limit(MOST_PARTS)
            .map(
                part ->
                    part instanceof RowFilter.Either either && either.parts().size() > 1
                        ? "(" + spell(part) + ")"
                        : spell(part))
            .toList();
    return parts.isEmpty()
        ? none
        : String.join(word, spelt) + (parts.size() > MOST_PARTS ? word + "…" : "");
  }

  private String rulesOut(ScanPlan.Skip skip) {
    return ", which rules out " + spell(skip.condition());
  }

  private String bounds(Judged file, RowFilter condition) {
    List<String> facts =
        named(condition)
            .limit(MOST_PARTS)
            .flatMap(
                column ->
                    statistics(files, file.listed().manifest(), column).get(file.place()).stream())
            .map(it -> it.column() + fact(it, condition))
            .toList();
    return facts.isEmpty()
        ? "it has " + Counts.of(file.file().rows(), "row")
        : String.join(" and ", facts);
  }

  private static String fact(ColumnStatistics column, RowFilter condition) {
    if (condition instanceof RowFilter.IsNull test && test.expected()) {
      return " is never NULL";
    } else if (column.lower().isEmpty() && column.nans().orElse(0L) > 0) {
      return " is NaN";
    }
    return " is " + span(column.lower().map(Bound::text), column.upper().map(Bound::text));
  }

  private static String sign(RowFilter.Operator operator) {
    return switch (operator) {
      case EQUAL -> "=";
      case NOT_EQUAL -> "<>";
      case LESS -> "<";
      case LESS_OR_EQUAL -> "<=";
      case GREATER -> ">";
      case GREATER_OR_EQUAL -> ">=";
      case STARTS_WITH -> "starts with";
    };
  }
}
