package dev.tarn.engine.sql;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.util.List;

/** Reads the name of a type as a user typed it. */
public final class TypeNames {
  /** The names of the types that columns most often have. */
  public static final List<String> COMMON =
      List.of(
          "varchar",
          "bigint",
          "integer",
          "decimal(18,2)",
          "double",
          "boolean",
          "date",
          "timestamp",
          "timestamptz",
          "time",
          "uuid",
          "blob");

  private TypeNames() {}

  /** {@code sealed} must be a session that cannot reach files. */
  public static DataType read(String text, Session sealed) {
    String cast = "CAST(NULL AS " + text + "\n)";
    try {
      // Balanced on its own, so that it cannot close the cast.
      Grammar.parser(text).fragmentOnly();
      new References(new SyntaxTree(cast, Syntax.EXPRESSION, sealed), false).requireNone();
      return sealed.describe("SELECT " + cast).getFirst().type();
    } catch (SqlMistake | QueryException e) {
      throw TarnException.invalid(
          "There is no type \"" + text + "\"." + Spelling.hint(text, COMMON));
    }
  }
}
