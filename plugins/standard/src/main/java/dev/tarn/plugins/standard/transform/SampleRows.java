package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.math.BigDecimal;
import java.util.List;

/** The {@code sample} node. */
public final class SampleRows implements NodeType {
  private static final Setting<Long> ROWS =
      Setting.optional("rows", new SettingType.Whole(1, 1_000_000_000), "How many rows to keep.")
          .like("1000");
  private static final Setting<BigDecimal> PERCENT =
      Setting.optional(
              "percent",
              new SettingType.Percent(100),
              "The chance that each row is kept, if rows is not given.")
          .like("10");
  private static final Setting<Long> SEED =
      Setting.optional(
              "seed",
              new SettingType.Whole(0, Integer.MAX_VALUE),
              "Change it to get another sample.")
          .orElse(1L);

  private static final NodeSpec SPEC =
      new NodeSpec(
          "sample",
          "Sample",
          "Keeps rows chosen at random. The same seed picks the same rows from the same rows in the"
              + " same order.",
          NodeSpec.Category.TRANSFORM,
          "percent",
          NodeSpec.Inputs.ONE,
          List.of(ROWS, PERCENT, SEED));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    if (node.find(ROWS).isPresent() == node.find(PERCENT).isPresent()) {
      throw node.mistake(ROWS, "Fill in either rows or percent.");
    }
    // DuckDB's own samples depend on how rows fall into vectors, so a preview would differ from a
    // run.
    String position = Clauses.position(Column.names(node.input().columns()));
    String numbered =
        "SELECT *, row_number() OVER () AS " + position + " FROM " + node.input().sql();
    String draw = "hash(xor(hash(" + position + "), hash(" + node.get(SEED) + " + 4294967296)))";
    String chosen =
        node.find(ROWS)
            .map(
                rows ->
                    "("
                        + numbered
                        + " ORDER BY "
                        + draw
                        + " LIMIT "
                        + rows
                        + ") ORDER BY "
                        + position)
            .orElseGet(
                () ->
                    "("
                        + numbered
                        + ") WHERE ("
                        + draw
                        + " >> 11) / 2 ** 53 * 100 < "
                        + node.get(PERCENT).toPlainString());
    return Operation.transform(
        Operation.Reach.WHOLE_INPUT, "SELECT * EXCLUDE (" + position + ")\n  FROM " + chosen);
  }

  @Override
  public String summary(Draft draft) {
    if (!draft.text(ROWS).isEmpty()) {
      return draft.text(ROWS) + " rows";
    }
    return draft.text(PERCENT).isEmpty() ? "" : draft.text(PERCENT).replace("%", "") + "%";
  }
}
