package dev.tarn.app.ide.details;

import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.query.KeptResult;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.query.Script;
import dev.tarn.engine.sql.ScriptText;
import dev.tarn.engine.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Proposes one SQL statement, which is shown, and checked before it can be confirmed. */
final class SqlProposal {
  private SqlProposal() {}

  static Proposal of(
      Workspace workspace, String sql, String consequence, Cancellation cancellation) {
    List<ScriptText.Part> parts = new ScriptText(sql).parts();
    if (parts.size() != 1 || parts.getFirst().span().end() != sql.length()) {
      throw TarnException.invalid("Leave out the semicolon or the comment: a field is one value.");
    }
    Proposal proposal =
        workspace.check(sql, cancellation).stream()
            .map(mistake -> Proposal.refused(mistake.message()))
            .findFirst()
            .orElseGet(() -> Proposal.of(consequence, (stop, _) -> run(workspace, sql, stop)));
    return proposal.withFacts(List.of(Map.entry("SQL", sql)));
  }

  /** Says what it did, or for a procedure what it returned. */
  private static String run(Workspace workspace, String sql, Cancellation cancellation) {
    StringJoiner said = new StringJoiner(" ");
    workspace.sql(
        sql,
        new Script.Output() {
          @Override
          public void accept(Result result, boolean isLast) {
            try (KeptResult kept = result.keep()) {
              said.add(describe(kept.first(RowRequest.first(1), new Cancellation())));
            }
          }

          @Override
          public void tell(String message) {
            said.add(message);
          }
        },
        cancellation);
    return said.toString();
  }

  private static String describe(Rows rows) {
    StringJoiner values = new StringJoiner(", ", "Done: ", ".");
    for (int i = 0; i < rows.columns().size(); i++) {
      String value = rows.values().getFirst().get(i);
      if (value != null) {
        values.add(rows.columns().get(i).name().replace('_', ' ') + " " + value);
      }
    }
    return values.toString();
  }
}
