package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tarn.engine.query.Script;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the cases in {@code src/test/resources/statements}. Each starts with {@code == title}, in an
 * empty lake. {@code > } starts a script, which goes on over indented lines. After it may come:
 *
 * <ul>
 *   <li>its last statement's rows or message; {@code (none)} for no rows;
 *   <li>{@code = name}, which keeps its one value for {@code {name}} in later lines;
 *   <li>{@code ! marked ! message}: it fails with that text marked ({@code *} for any), with a
 *       message that holds those words, and with no file changed.
 * </ul>
 */
final class StatementCasesTest extends ScriptFixture {
  static List<Named<String>> cases() throws IOException {
    List<Named<String>> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/statements"))) {
      for (Path file : files.sorted().toList()) {
        Stream.of(Files.readString(file).replace("\r", "").split("(?m)^== "))
            .skip(1)
            .forEach(text -> cases.add(Named.of(text.lines().findFirst().orElseThrow(), text)));
      }
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void gives(String text) throws IOException {
    Map<String, String> kept = new HashMap<>();
    for (String step : Stream.of(text.split("(?m)^> ")).skip(1).toList()) {
      String filled = step;
      for (Map.Entry<String, String> value : kept.entrySet()) {
        filled = filled.replace("{" + value.getKey() + "}", value.getValue());
      }
      List<String> lines = filled.replace("\n  ", " ").strip().lines().toList();
      check(lines.getFirst(), lines.subList(1, lines.size()), kept);
    }
    for (TableName table : lake.tables()) {
      int rows = iceberg(reader -> reader.records(table.toString())).size();
      assertThat(sql("SELECT count(*) FROM " + table)).containsExactly(Integer.toString(rows));
    }
  }

  private void check(String script, List<String> expected, Map<String, String> kept)
      throws IOException {
    String first = expected.isEmpty() ? "" : expected.getFirst();
    if (first.startsWith("! ")) {
      String[] parts = first.substring(2).split(" ! ", 2);
      Map<Path, Integer> before = contents(temporary);
      assertThatExceptionOfType(Script.Failure.class)
          .as(script)
          .isThrownBy(() -> sql(script))
          .withMessageContaining(parts[1])
          .satisfies(e -> assertThat(parts[0]).as(script).isIn("*", e.span().of(script)));
      assertThat(contents(temporary)).as(script).isEqualTo(before);
      return;
    }
    List<String> actual = sql(script);
    if (first.startsWith("= ")) {
      kept.put(first.substring(2), actual.getFirst());
    } else if (!expected.isEmpty()) {
      assertThat(actual).as(script).isEqualTo(first.equals("(none)") ? List.of() : expected);
    }
  }
}
