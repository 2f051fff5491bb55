package dev.tarn.engine.query;

import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.Statement;
import java.util.List;

/** Runs CALL. */
final class Procedures {
  private static final List<Procedure> ALL =
      List.of(
          new AddFiles(),
          new AuditReports(),
          new AuditStaged(),
          new AncestorsOf(),
          new CherrypickSnapshot(),
          new DiscardStaged(),
          new ExpireSnapshots(),
          new FastForward(),
          new MergeBranch(),
          new PublishStaged(),
          new RegisterTable(),
          new RemoveOrphanFiles(),
          new RewriteDataFiles(),
          new RewriteManifests(),
          new RewritePositionDeleteFiles(),
          new RollbackToSnapshot(),
          new RollbackToTimestamp(),
          new SetCurrentSnapshot(),
          new ShowHealth());

  private Procedures() {}

  static List<Lexicon.Signature> signatures() {
    return ALL.stream()
        .map(
            one ->
                new Lexicon.Signature(
                    one.name(),
                    one.parameters().stream().map(Parameter::name).toList(),
                    one.usage()))
        .toList();
  }

  static Outcome call(Statement.Call call, Step step) {
    Procedure procedure = find(call);
    return procedure.call(new Arguments(call, procedure, step), step);
  }

  static Procedure find(Statement.Call call) {
    String name = call.procedure().value();
    List<String> names = ALL.stream().map(Procedure::name).toList();
    if (!names.contains(name)) {
      throw new SqlMistake(
          "There is no procedure " + name + "." + Spelling.hint(name, names),
          call.procedure().span());
    }
    return ALL.get(names.indexOf(name));
  }
}
