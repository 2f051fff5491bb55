package dev.tarn.engine.lake;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.query.Result;
import dev.tarn.engine.query.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs SQL scripts against the fixture's lake. */
abstract class ScriptFixture extends LakeFixture {
  /** The last statement's rows, each as its values joined by {@code |}, or else its message. */
  List<String> sql(String script) {
    return sql(script, _ -> {});
  }

  /** As {@link #sql(String)}, and hands over each query's rows before the script goes on. */
  List<String> sql(String script, Consumer<String> eachRow) {
    List<String> lines = new ArrayList<>();
    new Script(script, temporary, lake, Optional.empty(), Optional.empty(), session)
        .run(
            new Script.Output() {
              @Override
              public void accept(Result result, boolean isLast) {
                lines.clear();
                result.forEachText(
                    row -> lines.add(row.stream().map(String::valueOf).collect(joining("|"))));
                lines.forEach(eachRow);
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
