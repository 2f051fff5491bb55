package dev.tarn.engine.audit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.AtomicFile;
import dev.tarn.engine.project.ExclusiveLock;
import dev.tarn.engine.project.Json;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The folder of one staged run: its report, its rules, and the rows that failed them. */
record Dossier(Path folder) {
  private static final String REPORT = "report.json";
  private static final String RULES = "rules.json";
  private static final String FAILING = "round-";

  /** A pipeline as it was run, from which its audits can be planned again. */
  record Rules(String pipeline, Map<String, String> params) {}

  String branch() {
    return folder.getFileName().toString();
  }

  /** Keeps every other thread and process from working on this run. */
  Optional<ExclusiveLock> tryLock() {
    return ExclusiveLock.tryTake(folder, "lock");
  }

  ExclusiveLock lock() {
    return tryLock()
        .orElseThrow(
            () ->
                TarnException.failed(
                    branch() + " is being audited or published just now. Wait for that to end."));
  }

  /** False while the run is writing, and for good if it died then. */
  boolean hasReport() {
    return Files.exists(folder.resolve(REPORT));
  }

  AuditReport report() {
    return read(REPORT, AuditReport.class);
  }

  Rules rules() {
    return read(RULES, Rules.class);
  }

  /** Also deletes the failing rows of rounds that the report no longer has. */
  AuditReport save(AuditReport report) {
    write(REPORT, report);
    Set<String> named =
        report.rounds().stream()
            .flatMap(round -> round.results().stream())
            .map(RuleResult::rowsFile)
            .collect(Collectors.toSet());
    delete(name -> name.startsWith(FAILING) && !named.contains(name));
    try {
      Files.setLastModifiedTime(requireNonNull(folder.getParent()), FileTime.from(Instant.now()));
    } catch (IOException notOurs) {
      // An open window then learns of the change only with the next commit.
    }
    return report;
  }

  void save(Rules rules) {
    write(RULES, rules);
  }

  /** Where the failing rows of a round's rule go, both counted from 1. */
  Path failingRows(int round, int rule) {
    return folder.resolve(FAILING + round + "-rule-" + rule + ".parquet");
  }

  /** A report may come from anywhere, so only a file of this folder is given. */
  Path failingRows(RuleResult result) {
    return folder.resolve(
        result.rowsFile().matches("[a-z0-9-]+\\.parquet") ? result.rowsFile() : FAILING);
  }

  /** A query for a file of rows. A folder's name on its path must not add a column. */
  static String query(Path file) {
    return "FROM read_parquet(" + Sql.file(file) + ", hive_partitioning = false)";
  }

  /** Where the keys go that an upsert wrote, if its files do not tell. */
  Path keys(TableName table) {
    return folder.resolve("keys-" + table + ".parquet");
  }

  void delete() {
    // Without its report, a folder that is only half deleted is one to be tidied away.
    delete(REPORT::equals);
    delete(_ -> true);
    try {
      Files.deleteIfExists(folder);
    } catch (IOException leftForNextTime) {
      // It only takes up space.
    }
  }

  private void delete(Predicate<String> doomed) {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(file -> doomed.test(file.getFileName().toString())).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException leftForNextTime) {
      // They only take up space.
    }
  }

  private <T> T read(String name, Class<T> type) {
    Path file = folder.resolve(name);
    try {
      return Json.read(file, type);
    } catch (JsonProcessingException e) {
      throw TarnException.failed(
          "%s is damaged. Discard %s, and run its pipeline again.".formatted(file, branch()), e);
    } catch (IOException e) {
      throw TarnException.cannot("read " + file, e);
    }
  }

  private void write(String name, Object value) {
    AtomicFile.write(folder.resolve(name), Json.text(value));
  }
}
