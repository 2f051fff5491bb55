package dev.tarn.engine.query;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Checks statements in turn, each seeing what those before it define. Nothing is committed. */
final class Rehearsal implements AutoCloseable {
  private final Path folder;
  private final Session session;
  private final Supplier<LakeTransaction> begin;
  private final List<Statement> definitions = new ArrayList<>();
  private LakeTransaction transaction;

  Rehearsal(Path folder, Session session, Supplier<LakeTransaction> begin) {
    this.folder = folder;
    this.session = session;
    this.begin = begin;
    this.transaction = begin.get();
  }

  /** Empty if the statement works after those before it, or else alone. */
  Optional<Script.Failure> check(Statement statement) {
    Optional<Script.Failure> failure = attempt(statement, transaction);
    if (StatementCheck.defines(statement)) {
      if (failure.isEmpty()) {
        definitions.add(statement);
      } else {
        // A refusal can leave half of the statement staged.
        transaction.close();
        transaction = begin.get();
        definitions.forEach(earlier -> attempt(earlier, transaction));
      }
    }
    return failure.filter(_ -> definitions.isEmpty() || failsAlone(statement));
  }

  @Override
  public void close() {
    transaction.close();
  }

  private boolean failsAlone(Statement statement) {
    try (LakeTransaction alone = begin.get()) {
      return attempt(statement, alone).isPresent();
    }
  }

  private Optional<Script.Failure> attempt(Statement statement, LakeTransaction within) {
    Step step = new Step(statement.span(), folder, session, within, Optional.empty());
    try {
      new StatementCheck(step).check(statement);
      return Optional.empty();
    } catch (TarnException e) {
      session.cancellation().check();
      return Optional.of(step.locate(e));
    }
  }
}
