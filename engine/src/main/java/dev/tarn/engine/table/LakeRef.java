package dev.tarn.engine.table;

import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.util.List;

/**
 * A branch or a tag, across the tables that have it.
 *
 * @param isLakeWide whether it was made for the whole lake. If not, single tables were given it,
 *     and the others read as on main.
 * @param tables in name order
 */
public record LakeRef(String name, boolean isBranch, boolean isLakeWide, List<TableName> tables) {
  /** "branch" or "tag". */
  public static String kind(boolean isBranch) {
    return isBranch ? "branch" : "tag";
  }

  /** The one with this name. If there is none, the error suggests another. */
  public static LakeRef find(List<LakeRef> refs, String name) {
    List<String> names = refs.stream().map(LakeRef::name).toList();
    if (!names.contains(name)) {

      throw TarnException.invalid(
          "There is no branch or tag %s.%s".formatted(name, Spelling.hint(name, names)));
    }
    return refs.get(names.indexOf(name));
  }
}
