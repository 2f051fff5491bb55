package dev.tarn.engine.lake;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.query.Result;
import dev.tarn.engine.query.Script;
import java.util.ArrayList;
import java.util.List;

/** Runs SQL scripts against the fixture's lake. */
abstract class ScriptFixture extends LakeFixture {
  /** The last statement's rows, each as its values joined by {@code |}, or else its message. */
  List<String> sql(String script) {
    return sql(script, () -> {});
  }

  /** As {@link #sql(String)}, and does something at each query of the script. */
  List<String> sql(String script, Runnable atEachQuery) {
    List<String> lines = new ArrayList<>();
    new Script(script, temporary, lake, session)
        .run(
            new Script.Output() {
              @Override
              public void accept(Result result, boolean isLast) {
                lines.clear();
                result.forEachText(
                    row -> lines.add(row.stream().map(String::valueOf).collect(joining("|"))));
                atEachQuery.run();
              }

              @Override
              public void tell(String message) {
                lines.clear();
                lines.add(message.replace(java.io.File.separatorChar, '/'));
              }
            });
    return lines;
  }
}
