package dev.tarn.engine.lake.compact;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.WriteSettings;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;

/** The options of a rewrite, by the names that Spark gives them. */
final class Options {
  private static final double LEAST_OF_TARGET = 0.75;
  private static final double MOST_OF_TARGET = 1.8;
  private static final String TARGET = "target-file-size-bytes";
  private static final String LEAST = "min-file-size-bytes";
  private static final String SPEC = "output-spec-id";
  private static final String MOST = "max-file-size-bytes";

  /** These steer a cluster, or ask for what Tarn always does. Pasted calls may have them. */
  private static final List<String> WITHOUT_EFFECT =
      List.of(
          "partial-progress.enabled",
          "partial-progress.max-commits",
          "partial-progress.max-failed-commits",
          "use-starting-sequence-number",
          "remove-dangling-deletes",
          "rewrite-job-order",
          "shuffle-partitions-per-file",
          "var-length-contribution",
          "max-output-size");

  final boolean rewritesAll;
  final long targetBytes;
  final long leastBytes;
  final long mostBytes;
  final long groupBytes;
  final long leastFiles;
  final long mostFiles;
  final long deleteFiles;
  final double deleteRatio;
  final double compressionFactor;
  final long concurrency;
  final PartitionSpec spec;

  private final Map<String, String> given;
  private final Set<String> known = new TreeSet<>(WITHOUT_EFFECT);

  /** Reads them all, and names the first that is wrong. */
  Options(Map<String, String> given, TableMetadata table) {
    this(given, Optional.of(table));
    if (leastBytes > targetBytes || mostBytes < targetBytes) {
      throw TarnException.invalid(
          "%s is %s, and must lie between %s (%s) and %s (%s)."
              .formatted(TARGET, targetBytes, LEAST, leastBytes, MOST, mostBytes));
    }
  }

  /** Names the first that is wrong for any table. */
  static void check(Map<String, String> given) {
    var _ = new Options(given, Optional.empty());
  }

  private Options(Map<String, String> given, Optional<TableMetadata> table) {
    this.given = given;
    Map<String, String> properties = table.map(TableMetadata::properties).orElse(Map.of());
    rewritesAll = read("rewrite-all", false, Options::flag, "true or false");
    targetBytes = whole(TARGET, WriteSettings.of(properties).targetFileBytes(), 1);
    leastBytes = whole(LEAST, (long) (targetBytes * LEAST_OF_TARGET), 0);
    mostBytes = whole(MOST, (long) (targetBytes * MOST_OF_TARGET), 1);
    groupBytes = whole("max-file-group-size-bytes", 100L << 30, 1);
    leastFiles = whole("min-input-files", 5, 1);
    mostFiles = whole("max-files-to-rewrite", Long.MAX_VALUE, 1);
    deleteFiles = whole("delete-file-threshold", Long.MAX_VALUE, 0);
    deleteRatio = fraction("delete-ratio-threshold", 0.3, 1);
    compressionFactor = fraction("compression-factor", 1, 1000);
    concurrency = whole("max-concurrent-file-group-rewrites", 5, 1);
    known.add(SPEC);
    spec = table.map(this::spec).orElse(PartitionSpec.unpartitioned());
    for (String name : given.keySet()) {
      if (!known.contains(name)) {
        throw TarnException.invalid(
            "There is no option " + name + "." + Spelling.hint(name, known));
      }
    }
  }

  private PartitionSpec spec(TableMetadata table) {
    return read(
        SPEC,
        table.spec(),
        text -> Optional.ofNullable(table.spec(Integer.parseInt(text))),
        "one of " + new TreeSet<>(table.specsById().keySet()));
  }

  private long whole(String name, long fallback, long least) {
    return read(
        name,
        fallback,
        text -> Optional.of(Long.valueOf(text)).filter(number -> number >= least),
        "a whole number from " + least + " up");
  }

  private double fraction(String name, double fallback, int most) {
    return read(
        name,
        fallback,
        text -> Optional.of(Double.valueOf(text)).filter(number -> number > 0 && number <= most),
        "a number above 0 and up to " + most);
  }

  private static Optional<Boolean> flag(String text) {
    return Optional.ofNullable(Map.of("true", true, "false", false).get(Sql.fold(text)));
  }

  private <T> T read(String name, T fallback, Function<String, Optional<T>> parse, String wanted) {
    known.add(name);
    String text = given.get(name);
    if (text == null) {
      return fallback;
    }
    Optional<T> value;
    try {
      value = parse.apply(text.strip());
    } catch (NumberFormatException e) {
      value = Optional.empty();
    }
    return value.orElseThrow(
        () ->
            TarnException.invalid(
                "The option %s cannot be %s. Give %s.".formatted(name, text, wanted)));
  }
}
