package dev.tarn.plugins.standard.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.compute.BatchScan;
import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the fast reader takes, it must read as the careful one does; all else it must refuse. */
final class PlainScanTest {
  private static final Notation POINT = new Notation.Numbers('.');
  private static final Notation DATES = new Notation.Dates(true);

  private record Sample(Reading reading, List<String> plain, List<String> others) {}

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample(
              new Reading.Typed(Simple.BIGINT, POINT, false, ""),
              List.of(
                  "0",
                  "7",
                  "-12",
                  "12345678",
                  "-1234567890123",
                  "999999999999999999",
                  "123456789",
                  "1234567890123456",
                  "12345678901234567",
                  "\"42\""),
              List.of(
                  "007",
                  "+1",
                  "1.0",
                  "1.5",
                  "1e3",
                  "1_000",
                  "0x10",
                  " 1",
                  "1 ",
                  "-",
                  "9223372036854775808",
                  "1".repeat(30),
                  "\"\"",
                  "１",
                  "\"1\"2",
                  "1\"")),
          new Sample(
              new Reading.Typed(new DataType.Decimal(6, 3), POINT, false, "."),
              List.of("0.10", "-999.9", "5"),
              List.of(
                  "1.234",
                  "0.0001",
                  "1000",
                  "00.1",
                  ".5",
                  "5.",
                  "1.2.3",
                  "1.5e1",
                  "0." + "1".repeat(65))),
          new Sample(
              new Reading.Typed(Simple.DATE, DATES, false, ""),
              List.of("2024-02-29", "1969-12-31", "1000-01-01", "2000-02-29"),
              List.of(
                  "2026-02-29",
                  "1900-02-29",
                  "2026-04-31",
                  "2026-13-01",
                  "2026-00-10",
                  "2026-01-00",
                  "2026-1-01",
                  "2026-01-011",
                  "2026-01-01 10:00:00",
                  "2026(01-01",
                  "infinity")),
          new Sample(
              new Reading.Typed(Simple.TIMESTAMP, DATES, false, ""),
              List.of("2026-03-01 23:59:59", "2026-03-01T00:00:00.123456", "2026-03-01"),
              List.of(
                  "2026-03-01 24:00:00",
                  "2026-03-01 10:60:00",
                  "2026-03-01 10:00:60",
                  "2026-03-01 10:00:00.1234567",
                  "2026-03-01 10:00:00+02",
                  "2026-03-01 10:00:00Z",
                  "2026-03-01 10:00:00.",
                  "2026-03-01 10;00:00")),
          new Sample(
              new Reading.Text(),
              List.of(
                  "a",
                  "千秋 é",
                  "longer than eight bytes",
                  "5\" nail",
                  "\"a,\"\"b\"\"\"",
                  "\"a \"",
                  "\"1,2\n3,4\n5\"",
                  "\"a\r\nb\""),
              List.of(" a", "a ", "\"a\" \"b\"", "a\rb", "a\0")));

  @TempDir Path folder;

  @Test
  void onlyPlainRowsPassWhereverPiecesEnd() throws IOException {
    Random random = new Random(5);
    try (Database database =
            Database.open(ZoneOffset.UTC, folder.resolve("spill"), Optional.empty());
        Session session = database.session(new Cancellation())) {
      for (int round = 0; round < 900; round++) {
        List<Sample> columns =
            random.ints(1 + random.nextInt(4), 0, SAMPLES.size()).mapToObj(SAMPLES::get).toList();
        List<String> names = IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).toList();
        List<List<String>> rows = new ArrayList<>();
        for (int row = 1 + random.nextInt(12); row > 0; row--) {
          List<String> cells = new ArrayList<>();
          columns.forEach(
              column ->
                  cells.add(
                      cells.isEmpty() || random.nextInt(6) > 0
                          ? pick(column.plain(), random)
                          : ""));
          rows.add(cells);
        }
        boolean spoilt = round % 4 != 0;
        if (spoilt) {
          spoil(rows.get(random.nextInt(rows.size())), columns, random);
        }
        String end = random.nextBoolean() ? "\n" : "\r\n";
        String text =
            (random.nextBoolean() ? "\uFEFF" : "")
                + String.join(",", names)
                + end
                + rows.stream().map(row -> String.join(",", row)).collect(joining(end))
                + end.repeat(random.nextInt(3));
        InputFile file = InputFile.of(Files.writeString(folder.resolve("a.csv"), text), "a.csv");
        CsvLayout layout =
            new CsvLayout(
                ',', CsvParser.Quotes.DOUBLED, 0, "", true, names, Set.of(), names.size(), false);
        List<Reading> readings = columns.stream().map(Sample::reading).toList();

        PlainScan scan = new PlainScan(List.of(file), layout, readings, 1 + random.nextInt(90));
        List<Column> typed =
            IntStream.range(0, names.size())
                .mapToObj(i -> new Column(names.get(i), readings.get(i).type()))
                .toList();
        try (BatchScan relation = new BatchScan(session, typed, scan::next)) {
          Supplier<List<String>> read =
              () ->
                  session.list(
                      "SELECT " + row(names, readings) + " FROM " + relation.sql(),
                      row -> row.getString(1));
          if (spoilt) {
            assertThatThrownBy(read::get, "%s", text).isInstanceOf(QueryException.class);
          } else {
            assertThat(read.get()).as(text).isEqualTo(carefully(text, readings, session));
          }
        }
        assertThat(scan.gaveUp()).as(text).isEqualTo(spoilt);
      }
    }
  }

  private static void spoil(List<String> row, List<Sample> columns, Random random) {
    int column = random.nextInt(row.size());
    switch (random.nextInt(row.size() > 1 ? 12 : 10)) {
      case 0 -> row.add("1");
      case 10 -> row.removeLast();
      case 11 -> row.replaceAll(_ -> "");
      default -> row.set(column, pick(columns.get(column).others(), random));
    }
  }

  private static List<String> carefully(String text, List<Reading> readings, Session session)
      throws IOException {
    CsvParser parser = new CsvParser(new java.io.StringReader(text), ',', CsvParser.Quotes.DOUBLED);
    List<String> rows = new ArrayList<>();
    for (parser.next(); parser.next(); ) {
      List<String> values = new ArrayList<>();
      for (String cell : parser.cells()) {
        try {
          values.add(
              cell == null
                  ? "NULL"
                  : Sql.text(
                      readings.get(values.size()).read(new Value.Scalar(cell, Value.Kind.CELL))));
        } catch (Misfit e) {
          throw new AssertionError(cell, e);
        }
      }
      if (!values.equals(List.of("NULL"))) {
        rows.add(row(values, readings));
      }
    }
    return session.list("SELECT unnest(" + rows + ")", row -> row.getString(1));
  }

  private static String row(List<String> cells, List<Reading> readings) {
    return IntStream.range(0, cells.size())
        .mapToObj(i -> "CAST(" + cells.get(i) + " AS " + readings.get(i).type().sql() + ")")
        .collect(joining(", ", "CAST(row(", ") AS VARCHAR)"));
  }

  private static String pick(List<String> options, Random random) {
    return options.get(random.nextInt(options.size()));
  }
}
