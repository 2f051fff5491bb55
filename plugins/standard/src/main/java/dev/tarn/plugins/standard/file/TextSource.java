package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Memory;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Source;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/**
 * CSV or JSON files, with the columns that a survey found.
 *
 * @param keepGoing whether bad rows are passed over, because something takes the rejects
 */
record TextSource(
    TextInput input, Findings findings, boolean glob, boolean keepGoing, Memory memory)
    implements Source {
  static TextSource plan(NodeContext node, TextInput input, boolean glob) {
    Findings findings = node.memory().recall(input, Findings.class).orElse(null);
    if (findings == null) {
      findings = surveying(node, () -> Survey.sample(input, node.session().cancellation()));
      node.memory().remember(input, findings);
    }
    findings.doubts().forEach(doubt -> node.warn(doubt.setting(), doubt.message()));
    return new TextSource(input, findings, glob, node.isConnected(ReadFile.REJECTS), node.memory());
  }

  /** Looks at files while a node is planned, and marks the setting that a failure is due to. */
  static <T> T surveying(NodeContext node, Supplier<T> look) {
    try {
      return look.get();
    } catch (TarnException e) {
      throw switch (e.kind()) {
        case CANCELLED, REFUSED -> e;
        case INVALID -> node.mistake(ReadFile.TYPES, e.getMessage());
        case FAILED -> node.mistake(ReadFile.PATH, e.getMessage());
      };
    }
  }

  @Override
  public Map<String, List<Column>> columns() {
    return Map.of(NodeType.MAIN, findings.columns(), ReadFile.REJECTS, Reject.COLUMNS);
  }

  @Override
  public OptionalLong estimatedRows() {
    return OptionalLong.of(findings.rows());
  }

  @Override
  public String explain(String port) {
    String reader =
        input.format().isDelimited()
            ? DirectCsv.reader(input.files(), findings.layouts().getFirst(), findings.columns())
            : "read_json(" + InputFile.sql(input.files()) + ")";
    return port.equals(ReadFile.REJECTS)
        ? "SELECT " + Sql.names(Column.names(Reject.COLUMNS)) + " FROM rejects_of(" + reader + ")"
        : "SELECT " + Sql.names(Column.names(findings.columns())) + " FROM " + reader;
  }

  @Override
  public Content content(Cancellation cancellation) {
    return InputFile.content(input.files(), glob, cancellation);
  }

  @Override
  public Reader open(Session session, Set<String> wanted) {
    return new TextReader(this, session, wanted);
  }

  /** Lets a bad row pass, or stops the work for it. */
  void reject(Reject reject) {
    if (!keepGoing) {
      throw reject.failure();
    }
  }
}
