package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** One kind of rule: how it is written, and the SQL that it stands for. */
interface RuleKind {
  /** One line of a report. */
  record Check(String title, Rule.Test test) {}

  SettingType.Form form();

  List<Check> checks(Chosen rule, NodeContext node);
}
