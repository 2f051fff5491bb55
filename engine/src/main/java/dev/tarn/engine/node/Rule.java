package dev.tarn.engine.node;

import dev.tarn.engine.data.Sql;

/**
 * Something that must be true of a staged table. Its SQL reads the rows in its scope by the name of
 * the node's input.
 *
 * @param title the rule in a few words
 */
public record Rule(String title, boolean onlyWarns, Scope scope, Test test) {
  /** The quoted name by which a rule reads the table as it is without the staged changes. */
  public static final String BEFORE = Sql.name("tarn:before");

  /** The rows that a rule sees. */
  public enum Scope {
    /** Those that the run wrote. */
    WRITTEN,
    /** The whole table as it would be published. */
    TABLE
  }

  /** How a rule is checked. All but {@link NoRows} share one pass over their scope. */
  public sealed interface Test {
    /**
     * The query that checks this alone: for the failing rows, or else for condition and finding.
     */
    String query(Input input);
  }

  /** A row fails unless the condition is true of it. */
  public record EveryRow(String condition) implements Test {
    /** The condition as an expression that is never NULL. */
    public String met() {
      return "CASE WHEN (" + condition + ") THEN true ELSE false END";
    }

    /** The condition may use window functions, which WHERE does not take. */
    @Override
    public String query(Input input) {
      return "SELECT * EXCLUDE (%1$s) FROM (SELECT *, %2$s AS %1$s FROM %3$s) WHERE NOT %1$s"
          .formatted(Sql.name("tarn:met"), met(), input.sql());
    }
  }

  /**
   * A test of all the rows together.
   *
   * @param condition an aggregate that must be true
   * @param finding an aggregate that says in a few words what was found
   */
  public record Overall(String condition, String finding) implements Test {
    @Override
    public String query(Input input) {
      return "SELECT %s, %s FROM %s".formatted(condition, finding, input.sql());
    }
  }

  /** Every row that the query returns fails. */
  public record NoRows(String failing) implements Test {
    @Override
    public String query(Input input) {
      return failing;
    }
  }
}
