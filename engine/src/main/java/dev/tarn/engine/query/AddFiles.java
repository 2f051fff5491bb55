package dev.tarn.engine.query;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.FileImport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Appends a folder's Parquet files to a table without copying them. */
final class AddFiles implements Procedure {
  /** How Spark names a folder as a table: {@code `parquet`.`path`}. */
  private static final Pattern FORMAT_AND_PATH = Pattern.compile("`?(\\w+)`?\\.`(.+)`");

  private static final Parameter<String> SOURCE =
      Parameter.text("source_table").map(AddFiles::path);
  private static final Parameter<Map<String, Optional<String>>> PARTITIONS =
      Parameter.entries("partition_filter").optional();
  private static final Parameter<Boolean> CHECK =
      Parameter.flag("check_duplicate_files").optional();

  @Override
  public String name() {
    return "add_files";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.TABLE, SOURCE, PARTITIONS, CHECK);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    FileImport.Added added =
        step.transaction()
            .addFiles(
                new FileImport(
                    arguments.get(Parameter.TABLE),
                    arguments.get(SOURCE.map(step::path)),
                    arguments.find(PARTITIONS).orElse(Map.of()),
                    arguments.find(CHECK).orElse(true)));
    return Outcome.numbers(
        step.session(),
        List.of("added_files_count", "changed_partition_count"),
        List.of(Optional.of(added.files()), Optional.of(added.partitions())));
  }

  private static String path(String source) {
    Matcher spark = FORMAT_AND_PATH.matcher(source);
    if (!spark.matches()) {
      return source;
    }
    if (!spark.group(1).equalsIgnoreCase("parquet")) {
      throw TarnException.invalid(
          "Only Parquet files can be added, not %s. INSERT INTO can copy the rows of others."
              .formatted(spark.group(1)));
    }
    return spark.group(2);
  }
}
