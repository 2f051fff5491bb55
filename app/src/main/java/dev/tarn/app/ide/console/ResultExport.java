package dev.tarn.app.ide.console;

import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.app.ide.prompt.PlanPrompt;
import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Export;
import dev.tarn.engine.node.FileSink;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.query.KeptResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks where to write a whole result, and writes it. */
final class ResultExport {
  private ResultExport() {}

  private enum Format {
    CSV("CSV", ".csv"),
    JSON("JSON", ".json"),
    JSON_LINES("JSON Lines", ".jsonl"),
    PARQUET("Parquet", ".parquet");

    private final String title;
    private final String ending;

    Format(String title, String ending) {
      this.title = title;
      this.ending = ending;
    }

    Export of(List<Column> columns) {
      return switch (this) {
        case CSV -> Export.delimited(columns, ",", Export.UNPACKED);
        case JSON -> Export.json(columns, Export.UNPACKED);
        case JSON_LINES -> Export.jsonLines(columns, Export.UNPACKED);
        case PARQUET -> Export.parquet(columns);
      };
    }
  }

  static PlanPrompt.Request request(Project project, KeptResult rows) {
    List<String> titles = Stream.of(Format.values()).map(format -> format.title).toList();
    Entry file = Entry.of("File", Entry.Kind.NEW_FILE, "out/result");
    Entry format =
        Entry.choice("Format", titles, "").onlyIf(given -> byEnding(given.text(file)).isEmpty());
    return new PlanPrompt.Request(
        "Export the result",
        "Writes all its rows, in the query's order. A path starts at the project.",
        List.of(file, format),
        "Export",
        false,
        (answers, _) -> {
          String typed = answers.text(file);
          Optional<Format> named = byEnding(typed);
          Format chosen =
              named.orElseGet(() -> Format.values()[titles.indexOf(answers.text(format))]);
          return plan(project, rows, chosen, named.isPresent() ? typed : typed + chosen.ending);
        });
  }

  private static Optional<Format> byEnding(String name) {
    return Stream.of(Format.values())
        .filter(format -> Sql.fold(name).endsWith(format.ending))
        .findFirst();
  }

  private static Proposal plan(Project project, KeptResult rows, Format format, String name) {
    Path file;
    try {
      file =
          FileSink.replaceable(project.folder(), project.folder().resolve(name).normalize(), name);
    } catch (InvalidPathException e) {
      throw TarnException.invalid(name + " is not a path: " + e.getReason() + ".");
    }
    FileSink sink = new FileSink(file, name, name, format.of(rows.columns()));
    boolean replaces = Files.exists(file);
    Proposal proposal =
        Proposal.of(
            (replaces ? "Replaces %2$s with %1$s." : "Writes %s to %s.")
                    .formatted(rows.size(), name)
                + (rows.isWhole()
                    ? ""
                    : " The query reads the same snapshots again to get them all."),
            (cancellation, _) ->
                "Wrote %s to %s."
                    .formatted(Counts.of(rows.writeTo(sink, cancellation), "row"), name));
    return replaces ? proposal.warning() : proposal;
  }
}
