package dev.tarn.benchmarks.job;

import static java.util.stream.Collectors.joining;

import dev.tarn.benchmarks.lab.Lab;
import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A seeded CSV file, written on first use. It keeps a total for each column as it writes, which
 * {@link #digestQuery} must find again in whatever a side has loaded.
 */
final class Csv {
  private record Cell(String text, long digest) {}

  /** {@code digest} is SQL that DuckDB and Spark both read, with %s for the column. */
  private record Field(
      String name, String type, String digest, BiFunction<Random, Integer, Cell> cells) {}

  private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
  private static final List<String> WORDS =
      List.of(
          "the",
          "parcel",
          "arrived",
          "late,",
          "and",
          "\"urgent\"",
          "refund",
          "café",
          "invoice",
          "please",
          "Zürich",
          "broken",
          "thanks,",
          "order",
          "was",
          "never",
          "delivered",
          "again");

  private final String name;
  private final int rows;
  private final List<Field> fields;
  private final long[] totals;
  private @Nullable Path file;

  private Csv(String name, int rows, List<Field> fields) {
    this.name = name;
    this.rows = rows;
    this.fields = fields;
    this.totals = new long[fields.size()];
  }

  /** Narrow rows of numbers and short codes, with times spread at random over two years. */
  static Csv orders(int rows) {
    return new Csv(
        "orders",
        rows,
        List.of(
            id(),
            number("customer_id", 1_000_000),
            time("ts"),
            choice("status", "paid", "paid", "shipped", "open", "cancelled"),
            choice("country", "Germany", "France", "Japan", "Brazil", "India", "Canada", "Kenya"),
            number("product_id", 50_000),
            number("quantity", 20),
            money("amount")));
  }

  /** Forty columns, of which four are long text with commas, quotes and letters beyond ASCII. */
  static Csv tickets(int rows) {
    var fields = new ArrayList<>(List.of(id(), time("ts")));
    IntStream.range(0, 4).forEach(i -> fields.add(prose("text" + i)));
    IntStream.range(0, 14).forEach(i -> fields.add(number("count" + i, 100_000)));
    IntStream.range(0, 10).forEach(i -> fields.add(money("cost" + i)));
    IntStream.range(0, 10).forEach(i -> fields.add(choice("level" + i, "low", "medium", "high")));
    return new Csv("tickets", rows, fields);
  }

  Path file(Lab lab) throws IOException {
    if (file == null) {
      file = lab.newFolder().resolve(name + ".csv");
      write(file);
    }
    return file;
  }

  String describe(Lab lab) throws IOException {
    return String.format(
        Locale.ROOT,
        "%,d rows of %d columns, %.1f MB",
        rows,
        fields.size(),
        Files.size(file(lab)) / 1e6);
  }

  /** The columns, each by a pattern that takes its name and then its SQL type. */
  String columns(String pattern) {
    return fields.stream()
        .map(it -> pattern.formatted(it.name(), it.type()))
        .collect(joining(", "));
  }

  String digestQuery(String relation) {
    return fields.stream()
        .map(it -> "cast(sum(" + it.digest().formatted(it.name()) + ") AS string)")
        .collect(joining(", ", "SELECT concat_ws(' ', ", ") AS digest FROM " + relation));
  }

  /** What {@link #digestQuery} must give, once the file has been written. */
  String digest() {
    return Arrays.stream(totals).mapToObj(Long::toString).collect(joining(" "));
  }

  private void write(Path file) throws IOException {
    var random = new Random(1);
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      out.write(fields.stream().map(Field::name).collect(joining(",", "", "\n")));
      for (int row = 0; row < rows; row++) {
        var line = new StringJoiner(",", "", "\n");
        for (int i = 0; i < totals.length; i++) {
          Cell cell = fields.get(i).cells().apply(random, row);
          line.add(cell.text());
          totals[i] += cell.digest();
        }
        out.write(line.toString());
      }
    }
  }

  private static Field id() {
    return new Field("id", "BIGINT", "%s", (_, row) -> new Cell(row.toString(), row));
  }

  private static Field number(String name, int bound) {
    return new Field(
        name,
        "BIGINT",
        "%s",
        (random, _) -> {
          int value = random.nextInt(bound);
          return new Cell(Integer.toString(value), value);
        });
  }

  private static Field money(String name) {
    return new Field(
        name,
        "DECIMAL(18,2)",
        "cast(%s * 100 AS bigint)",
        (random, _) -> {
          int cents = random.nextInt(100_000);
          return new Cell(BigDecimal.valueOf(cents, 2).toString(), cents);
        });
  }

  private static Field time(String name) {
    return new Field(
        name,
        "TIMESTAMP",
        "dayofyear(%1$s) * 24 + hour(%1$s)",
        (random, _) -> {
          LocalDateTime time = START.plusSeconds(random.nextInt(731 * 86_400));
          return new Cell(TIME.format(time), time.getDayOfYear() * 24L + time.getHour());
        });
  }

  private static Field choice(String name, String... choices) {
    return new Field(
        name,
        "STRING",
        "length(%s)",
        (random, _) -> {
          String text = choices[random.nextInt(choices.length)];
          return new Cell(text, text.length());
        });
  }

  private static Field prose(String name) {
    return new Field(
        name,
        "STRING",
        "length(%s)",
        (random, _) -> {
          String text =
              random
                  .ints(random.nextInt(10, 70), 0, WORDS.size())
                  .mapToObj(WORDS::get)
                  .collect(joining(" "));
          return new Cell('"' + text.replace("\"", "\"\"") + '"', text.length());
        });
  }
}
