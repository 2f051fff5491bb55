package dev.tarn.app.ide.audit;

import dev.tarn.app.ide.testing.LakeProject;
import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.trace.RunState;
import java.util.Map;

/** A lake into which a pipeline writes audited orders: ids are unique and no amount is negative. */
abstract class AuditedLake extends LakeProject {
  /** {@code values} are pairs of id and amount, and {@code write} more settings of the write. */
  final RunState run(String values, String write) {
    String text =
        """
        tarn: 1
        nodes:
          rows: {type: sql, query: "FROM (VALUES %s) AS t(id, amount)"}
          stage: {type: write-table, from: rows, table: shop.orders, %s}
          checks: {type: audit, from: stage, rules: [{unique: id}, {expect: amount >= 0}]}
          live: {type: publish, from: checks}
        """
            .formatted(values, write);
    return project
        .workspace()
        .run(
            new RunRequest("orders", PipelineDocument.parse(text), Map.of(), true),
            _ -> {},
            new Cancellation());
  }

  final String stage(String values) {
    return run(values, "").audit().orElseThrow().branch();
  }

  final Audits audits() {
    return project.workspace().audits();
  }
}
