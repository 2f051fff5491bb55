package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Source;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One reading of a {@link TextSource}, which learns from its failure. */
final class TextReader extends OneStep {
  private final TextSource source;
  private final Session session;
  private final Findings findings;
  private final TextInput input;
  private final String alarm = "A value needs a closer look (" + UUID.randomUUID() + ").";
  private final List<CarefulScan> scans = new ArrayList<>();
  private final boolean suitsDuckDb;
  private final PlainScans plainScans;
  private final boolean plain;
  private boolean direct;

  TextReader(TextSource source, Session session, Set<String> wanted) {
    super(source.input().files(), wanted);
    this.source = source;
    this.session = session;
    this.findings = source.findings();
    this.input = source.input();
    this.suitsDuckDb =
        findings.direct()
            && input.encoding().equals(UTF_8)
            && input.files().stream().noneMatch(InputFile::hasChanged);
    this.plainScans = new PlainScans(source, session);
    // A value that defeats a guess is no reject, so plain rows have none if their declared types
    // hold.
    this.plain =
        suitsDuckDb
            && PlainScans.areWorthTrying(source)
            && DirectCsv.supports(findings)
            && (!source.keepGoing()
                || findings.fields().stream()
                    .allMatch(field -> !field.declared() || PlainCells.converts(field.reading())))
            && (!wanted.contains(ReadFile.REJECTS) || plainScans.arePlain(findings.layouts()));
  }

  @Override
  String query(String port) {
    if (port.equals(ReadFile.REJECTS) && plain) {
      return Sql.noRows(Reject.COLUMNS);
    }
    if (port.equals(ReadFile.REJECTS)) {
      return careful(
          Reject.COLUMNS.stream().map(Optional::of).toList(),
          0,
          converter -> {
            Reject reject = converter.nextReject();
            return reject == null ? null : reject.cells();
          });
    }
    Optional<String> query = directQuery();
    direct = query.isPresent();
    return query.orElseGet(
        () ->
            careful(
                findings.cells(), findings.rows(), converter -> converter.nextRow(source::reject)));
  }

  private Optional<String> directQuery() {
    if (!suitsDuckDb || (source.keepGoing() && !plain)) {
      return Optional.empty();
    }
    String fail = "error(" + Sql.text(alarm) + ")";
    return input.format().isDelimited()
        ? DirectCsv.query(input, findings, fail, plain ? Optional.of(plainScans) : Optional.empty())
        : DirectJson.query(input, findings, fail);
  }

  private String careful(
      List<Optional<Column>> columns,
      long rows,
      Function<Converter, @Nullable String @Nullable []> next) {
    CarefulScan scan =
        new CarefulScan(
            session,
            columns.size(),
            rows,
            () -> new Converter(input, findings, session.cancellation()),
            next);
    scans.add(scan);
    return scan.query(columns);
  }

  @Override
  public Source.Diagnosis diagnose(QueryException failure) {
    if (plain && plainScans.gaveUp()) {
      return new Source.Diagnosis.Relearned();
    }
    Optional<RuntimeException> stop =
        scans.stream().flatMap(scan -> scan.failure().stream()).findFirst();
    if (stop.isEmpty() && !(direct && concernsFiles(failure))) {
      return new Source.Diagnosis.NotMine();
    }
    try {
      if (stop.isPresent() && !(stop.get() instanceof Conversion.Surprise)) {
        throw stop.get();
      }
      Findings better =
          stop.isEmpty() && findings.whole()
              ? findings
              : Survey.whole(input, findings, source::reject, session.cancellation());
      // If the guesses stand, it is DuckDB's reader that cannot cope.
      source
          .memory()
          .remember(
              input, better.fields().equals(findings.fields()) ? better.withoutDirect() : better);
      return new Source.Diagnosis.Relearned();
    } catch (TarnException e) {
      session.cancellation().check();
      return new Source.Diagnosis.BadInput(e.getMessage());
    }
  }

  private boolean concernsFiles(QueryException failure) {
    String message = failure.getMessage();
    return message.contains(alarm)
        || input.files().stream().anyMatch(file -> file.isNamedIn(message));
  }

  @Override
  public void close() {
    plainScans.close();
    scans.forEach(CarefulScan::close);
  }
}
