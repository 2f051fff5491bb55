package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.BatchScan;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.node.Memory;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The {@link PlainScan}s of one reading of an input, as relations of a session. */
final class PlainScans implements AutoCloseable {
  /** Below this, loading Arrow takes longer than is saved. */
  private static final long LEAST_BYTES = 1 << 24;

  /** With so many columns, DuckDB is slow to plan the SQL that would check them. */
  private static final int MANY_COLUMNS = 100;

  private final TextInput input;
  private final Memory memory;
  private final Session session;
  private final Map<String, Reading> readings = new HashMap<>();
  private final List<PlainScan> scans = new ArrayList<>();
  private final List<BatchScan> relations = new ArrayList<>();

  private record NotPlain(TextInput input) {}

  PlainScans(TextSource source, Session session) {
    this.input = source.input();
    this.memory = source.memory();
    this.session = session;
    source.findings().fields().forEach(field -> readings.put(field.key(), field.reading()));
  }

  /** Whether the input is large enough, and not known to be other than plain. */
  static boolean areWorthTrying(TextSource source) {
    TextInput input = source.input();
    List<InputFile> files = input.files();
    return input.format().isDelimited()
        && input.missing().isEmpty()
        && (files.stream().mapToLong(InputFile::size).sum() >= LEAST_BYTES
            || source.findings().fields().size() > MANY_COLUMNS)
        && IntStream.range(0, files.size())
            .allMatch(i -> PlainScan.suits(files.get(i), source.findings().layouts().get(i)))
        && source.memory().recall(new NotPlain(input), Boolean.class).isEmpty();
  }

  /** A relation with the layout's columns as {@code c0}, {@code c1} and so on. */
  String relation(List<InputFile> files, CsvLayout layout) {
    List<Column> columns = new ArrayList<>();
    for (Reading reading : readings(layout)) {
      columns.add(
          new Column(
              "c" + columns.size(),
              PlainCells.converts(reading) ? reading.type() : DataType.Simple.VARCHAR));
    }
    relations.add(new BatchScan(session, columns, scan(files, layout)::next));
    return relations.getLast().sql();
  }

  /** Reads every file to its end to see whether all its rows are plain. */
  boolean arePlain(List<CsvLayout> layouts) {
    try {
      for (int i = 0; i < layouts.size(); i++) {
        PlainScan scan = scan(input.files().subList(i, i + 1), layouts.get(i));
        while (!layouts.get(i).names().isEmpty() && scan.next().isPresent()) {
          session.cancellation().check();
        }
      }
    } catch (TarnException e) {
      session.cancellation().check();
    }
    boolean plain = !gaveUp();
    scans.clear();
    return plain;
  }

  /** Whether a scan met a row that is not plain. If so, none is tried on this input again. */
  boolean gaveUp() {
    boolean gaveUp = scans.stream().anyMatch(PlainScan::gaveUp);
    if (gaveUp) {
      memory.remember(new NotPlain(input), true);
    }
    return gaveUp;
  }

  private PlainScan scan(List<InputFile> files, CsvLayout layout) {
    scans.add(new PlainScan(files, layout, readings(layout), PlainScan.PIECE));
    return scans.getLast();
  }

  private List<Reading> readings(CsvLayout layout) {
    return layout.names().stream()
        .map(name -> readings.getOrDefault(input.key(name), Reading.Undecided.UNSEEN))
        .toList();
  }

  @Override
  public void close() {
    relations.forEach(BatchScan::close);
  }
}
