package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes column names that SQL can tell apart. */
final class Names {
  private Names() {}

  /**
   * Calls an empty name by its place, as in {@code column3}, and numbers a repeated one, as in
   * {@code total_2}. A name that is given once stays as it is.
   */
  static List<String> distinct(List<String> given) {
    Set<String> reserved = given.stream().map(Sql::fold).collect(Collectors.toSet());
    Map<String, Integer> uses = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String original : given) {
      String base =
          original.isEmpty() ? "column" + (names.size() + 1) : original.replace('\0', ' ');
      String name;
      do {
        int use = uses.merge(Sql.fold(base), 1, Integer::sum);
        name = use == 1 ? base : base + "_" + use;
      } while (!name.equals(original) && !reserved.add(Sql.fold(name)));
      names.add(name);
    }
    return List.copyOf(names);
  }
}
