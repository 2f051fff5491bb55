package dev.tarn.engine.table;

import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A branch or a tag, across the tables that have it.
 *
 * @param isLakeWide whether it was made for the whole lake. If not, single tables were given it,
 *     and the others read as on main.
 * @param tables in name order
 */
public record LakeRef(String name, boolean isBranch, boolean isLakeWide, List<TableName> tables) {
  private static final Pattern NAME =
      Pattern.compile("(?!\\d+$)[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_./-]{0,99}");

  /** Throws unless a new branch or tag may be called that. */
  public static void requireName(String name, boolean isBranch) {
    if (!NAME.matcher(name).matches()) {
      throw TarnException.invalid(
          "\"%s\" cannot name a %s. Write up to 100 letters, digits, _, -, . and /, and not digits alone."
              .formatted(name, kind(isBranch)));
    }
  }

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
