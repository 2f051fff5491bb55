package dev.tarn.engine.plan;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.sql.SqlToken;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a node does, as text that stays the same when nodes are renamed, SQL is laid out anew or a
 * default is spelt out. Snapshots keep digests of it, so its form is part of the stored format.
 */
final class Logic {
  private Logic() {}

  static String of(NodeSpec spec, Map<String, Object> values, List<String> inputNames) {
    Map<String, String> anonymous = new HashMap<>();
    for (String name : inputNames) {
      anonymous.put(name, "input " + anonymous.size());
    }
    return new TreeMap<>(values)
        .entrySet().stream()
            .filter(
                entry ->
                    !spec.setting(entry.getKey())
                        .flatMap(Setting::fallback)
                        .equals(Optional.of(entry.getValue())))
            .map(entry -> entry.getKey() + "=" + text(entry.getValue(), anonymous))
            .collect(joining(",", spec.id() + "(", ")"));
  }

  private static String text(Object value, Map<String, String> anonymous) {
    return switch (value) {
      case Fragment fragment -> Sql.text(words(SqlText.renameRelations(fragment.sql(), anonymous)));
      case Chosen chosen -> text(chosen.values(), anonymous);
      case DataType type -> Sql.text(type.sql());
      case List<?> list ->
          list.stream().map(item -> text(item, anonymous)).collect(joining(",", "[", "]"));
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(
                  entry ->
                      text(entry.getKey(), anonymous) + ":" + text(entry.getValue(), anonymous))
              .collect(joining(",", "{", "}"));
      default -> Sql.text(value.toString());
    };
  }

  private static String words(String sql) {
    return SqlText.tokens(sql).stream()
        .filter(token -> token.kind() != SqlToken.Kind.COMMENT)
        .map(
            token ->
                token.kind() == SqlToken.Kind.STRING
                    ? token.span().of(sql)
                    : Sql.fold(token.span().of(sql)))
        .collect(joining(" "));
  }
}
