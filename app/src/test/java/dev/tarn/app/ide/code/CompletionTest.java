package dev.tarn.app.ide.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.SqlFunction;
import dev.tarn.engine.table.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class CompletionTest {
  private static final Map<String, Value.Scalar> PARAMS = Map.of("wanted", Value.text("paid"));
  private static final SqlScope SCOPE =
      new SqlScope(
          List.of(
              input("orders", "id", "amount", "amount_due", "unit price", "order_id"),
              input("people", "id", "name")),
          PARAMS,
          List.of(
              new SqlFunction("substr", "substr(text, start)", "", false),
              new SqlFunction("sum", "sum(x)", "", true),
              new SqlFunction("su", "su(x)", "", false)),
          List.of(TableName.parse("shop.sales")));

  @Test
  void enterCompletesTheStartOfAName() {
    assertThat(afterEnter("1 + amo")).isEqualTo("1 + amount");
    assertThat(afterEnter("uni")).isEqualTo("\"unit price\"");
    assertThat(afterEnter("\"unit p")).isEqualTo("\"unit price\"");
    assertThat(afterEnter("x = $wa")).isEqualTo("x = $wanted");
    assertThat(afterEnter("subs")).isEqualTo("substr(");
    assertThat(afterEnter("people.n")).isEqualTo("people.name");
    assertThat(afterEnter("amount betw")).isEqualTo("amount BETWEEN");
    assertThat(afterEnter("SELECT * FROM shop.sa")).isEqualTo("SELECT * FROM shop.sales");
    assertThat(afterEnter("SELECT * FROM people AS p WHERE p.na")).endsWith("p.name");
  }

  @Test
  void aColumnOfTwoInputsIsQualified() {
    assertThat(afterEnter("i")).isEqualTo("orders.id");
  }

  @Test
  void enterLeavesFinishedWordsAlone() {
    for (String text :
        List.of(
            "amount",
            "AMOUNT",
            "id",
            "a or",
            "x = 'amo",
            "-- amo",
            "1",
            "amount ",
            "people.",
            "\"amount\"",
            "SELECT 1 AS amo",
            "SELECT * FROM orders o",
            "SELECT 1 AS amo ORDER BY amo",
            "mount")) {
      assertThat(afterEnter(text)).isEqualTo(text);
    }
  }

  @Test
  void aggregatesComeFirstOnlyWhereOneIsWanted() {
    assertThat(labels(Syntax.AGGREGATE, ""))
        .containsSubsequence("amount", "orders", "$wanted", "sum", "substr");
    assertThat(labels(Syntax.EXPRESSION, "")).containsSubsequence("substr", "sum");
  }

  @Test
  void afterADotComeOnlyThatInputsColumns() {
    assertThat(labels(Syntax.CONDITION, "people.")).containsExactly("id", "name");
  }

  @Test
  void noTextOrCaretBreaksIt() {
    Random random = new Random(7);
    List<String> pieces =
        List.of("a", "\"", "'", ".", " ", "$", "(", "--", "/*", "\n", "😀", "FROM", "orders", "{");
    for (int round = 0; round < 2_000; round++) {
      String text =
          random
              .ints(random.nextInt(7), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      Span span =
          new SqlCompleter(Syntax.QUERY, () -> SCOPE)
              .complete(text, random.nextInt(text.length() + 1), random.nextBoolean())
              .replaces();
      assertThat(span.end()).as(text).isBetween(span.start(), text.length());
    }
  }

  @Test
  void namesAreCompletedOnlyWhereNoNewOneCouldBeMeant() {
    Supplier<List<Suggestion>> options = () -> List.of(Suggestion.of("shop.orders", ""));

    assertThat(afterEnter(new NameCompleter(options, () -> PARAMS, true), "shop.o"))
        .isEqualTo("shop.orders");
    assertThat(afterEnter(new NameCompleter(options, () -> PARAMS, false), "shop.o"))
        .isEqualTo("shop.o");
    assertThat(afterEnter(new NameCompleter(options, () -> PARAMS, false), "data/${w"))
        .isEqualTo("data/${wanted}");
  }

  private static List<String> labels(Syntax syntax, String text) {
    return new SqlCompleter(syntax, () -> SCOPE)
        .complete(text, text.length(), true).suggestions().stream().map(Suggestion::label).toList();
  }

  private static String afterEnter(String text) {
    return afterEnter(new SqlCompleter(Syntax.QUERY, () -> SCOPE), text);
  }

  private static String afterEnter(Completer completer, String text) {
    Completion completion = completer.complete(text, text.length(), false);
    return completion.confident()
        ? text.substring(0, completion.replaces().start())
            + completion.suggestions().getFirst().insert()
        : text;
  }

  private static Input input(String name, String... columns) {
    return new Input(
        name,
        Arrays.stream(columns).map(column -> new Column(column, DataType.Simple.BIGINT)).toList(),
        Edge.BOUNDED,
        Optional.empty());
  }
}
