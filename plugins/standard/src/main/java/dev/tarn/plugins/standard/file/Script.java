package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.EventTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A script to replay, every line of which has been checked.
 *
 * @param hasEventTime whether rows say when they happened; if not, watermarks follow the clock
 */
record Script(TextInput input, Findings findings, List<Line> lines, boolean hasEventTime) {
  private static final String AT = "_at";
  private static final String WATERMARK = "_watermark";

  /**
   * What a line says about time.
   *
   * @param time a row's event time
   * @param watermark where it takes the watermark, after any row; else {@link Micros#START}
   */
  record Line(long at, boolean isRow, long time, long watermark) {}

  private record Key(TextInput input, Optional<String> eventTime, ZoneId zone) {}

  static Script plan(NodeContext node) {
    List<InputFile> files = new LocalPath(node, Replay.PATH).files();
    if (files.size() > 1) {
      throw node.mistake(
          Replay.PATH, "A script is one file, but the pattern matches several. Name one of them.");
    }
    TextInput input = TextInput.usual(files, FileFormat.JSONL, ReadFile.types(node));
    Key key = new Key(input, node.find(EventTime.COLUMN), node.zone());
    Script script = node.memory().recall(key, Script.class).orElseGet(() -> read(node, input));
    node.memory().remember(key, script);
    if (!script.hasEventTime && script.lines.stream().anyMatch(Script::movesWatermark)) {
      node.warn(
          EventTime.COLUMN,
          "Without event-time the watermark follows the clock, so the script's _watermark lines"
              + " do nothing.");
    }
    return script;
  }

  private static boolean movesWatermark(Line line) {
    return line.watermark() != Micros.START;
  }

  String name() {
    return input.name();
  }

  List<Column> columns() {
    return findings.columns();
  }

  private static Script read(NodeContext node, TextInput input) {
    Findings found =
        TextSource.surveying(
            node,
            () ->
                Survey.whole(
                    input,
                    Survey.sample(input, node.session().cancellation()),
                    reject -> {
                      throw TarnException.failed(reject.describe());
                    },
                    node.session().cancellation()));
    Findings findings = found.hiding(List.of(AT, WATERMARK));
    if (findings.shown().isEmpty()) {
      throw node.mistake(
          Replay.PATH,
          input.name() + " has no rows, so its columns are unknown. Name them under types.");
    }
    Optional<String> eventTime = node.find(EventTime.COLUMN).map(findings::spelling);
    if (eventTime.filter(Column.names(findings.columns())::contains).isEmpty()) {
      EventTime.find(node, findings.columns());
    }
    List<Line> lines = TextSource.surveying(node, () -> lines(node, input, eventTime));
    return new Script(input, findings, lines, eventTime.isPresent());
  }

  private static List<Line> lines(NodeContext node, TextInput input, Optional<String> eventTime) {
    List<Line> lines = new ArrayList<>();
    try (Cursor cursor = new Cursor(input, node.session().cancellation())) {
      cursor.nextFile();
      while (cursor.next() instanceof Entry.Row row) {
        Times times = new Times(row, cursor.text(), node.zone());
        long at = times.of(AT, "Every line needs _at, the time at which it arrives.");
        if (!lines.isEmpty() && at < lines.getLast().at()) {
          throw times.mistake(
              AT, "It is earlier than in the line before. Put the lines in order of arrival.");
        }
        boolean isRow = !List.of(AT, WATERMARK).containsAll(row.members().names());
        lines.add(
            new Line(
                at,
                isRow,
                isRow && eventTime.isPresent() ? times.of(eventTime.get(), EventTime.MISSING) : at,
                row.members().names().contains(WATERMARK)
                    ? times.of(WATERMARK, "A _watermark must be a time.")
                    : Micros.START));
      }
    }
    return List.copyOf(lines);
  }

  /** The times in one line. */
  private record Times(Entry.Row row, String text, ZoneId zone) {
    long of(String name, String ifMissing) {
      Value value = row.value(name).orElse(null);
      if (value == null) {
        throw mistake(name, ifMissing);
      }
      Moment moment = Moment.parse(value.text(), true);
      if (moment == null || !moment.neutral()) {
        throw mistake(name, "It is not a time. Write one such as 2026-01-01T12:05:00Z.");
      }
      return moment.micros(zone);
    }

    TarnException mistake(String name, String cause) {
      Value value = row.value(name).orElse(null);
      Reject reject =
          value == null
              ? Reject.ofRow(row.file(), row.line(), cause, text)
              : new Reject(row.file(), row.line(), name, value.text(), cause, text);
      return TarnException.failed(reject.describe());
    }
  }
}
