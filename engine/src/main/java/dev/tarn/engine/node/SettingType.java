package dev.tarn.engine.node;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.TableName;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * The type of a setting, which decides how it is checked and which control edits it.
 *
 * @param <T> what a node type gets when it reads the setting
 */
public sealed interface SettingType<T> {
  SettingType<String> TEXT = new Text();
  SettingType<Boolean> FLAG = new Flag();
  SettingType<Duration> PERIOD = new Period();
  SettingType<String> COLUMN = new ColumnName();
  SettingType<List<String>> COLUMNS = new ListOf<>(COLUMN);
  SettingType<DataType> TYPE = new ColumnType();
  SettingType<TableName> TABLE = new Table();
  SettingType<Fragment> CONDITION = new Code(Syntax.CONDITION);
  SettingType<Fragment> EXPRESSION = new Code(Syntax.EXPRESSION);
  SettingType<Fragment> AGGREGATE = new Code(Syntax.AGGREGATE);
  SettingType<List<Fragment>> ORDER = new ListOf<>(new Code(Syntax.ORDERING));
  SettingType<Fragment> QUERY = new Code(Syntax.QUERY);

  static SettingType<String> choice(String... options) {
    return new Choice(List.of(options));
  }

  /** Any text. */
  record Text() implements SettingType<String> {}

  /** True or false. */
  record Flag() implements SettingType<Boolean> {}

  /** A whole number in a range, ends included. */
  record Whole(long least, long most) implements SettingType<Long> {}

  /** A number from 0 to {@code most}, with or without a percent sign. */
  record Percent(long most) implements SettingType<BigDecimal> {}

  /** A length of time, such as 30s or 7d. */
  record Period() implements SettingType<Duration> {}

  /** One of a few words. */
  record Choice(List<String> options) implements SettingType<String> {}

  /** A path, relative to the project unless absolute. One to read may be a glob. */
  record FilePath(boolean written) implements SettingType<String> {}

  /** A lake table, which need not exist. */
  record Table() implements SettingType<TableName> {}

  /** A column of the first input, given back in that input's own spelling. */
  record ColumnName() implements SettingType<String> {}

  /** A partition field in Spark's spelling: a column, or a transform of one. */
  record PartitionField() implements SettingType<String> {}

  /** The name of a DuckDB type. */
  record ColumnType() implements SettingType<DataType> {}

  /** SQL over the node's inputs. */
  record Code(Syntax syntax) implements SettingType<Fragment> {}

  /** A list. A single value is taken as a list of one. */
  record ListOf<E>(SettingType<E> item) implements SettingType<List<E>> {}

  /** A map in the file's order, whose keys are {@link #TEXT} (new names) or {@link #COLUMN}. */
  record MapOf<V>(SettingType<String> key, SettingType<V> value)
      implements SettingType<Map<String, V>> {}

  /**
   * A map that has one of several forms, told apart by their leading keys. Only a list's items can
   * be of this type.
   *
   * @param noun what one is called, such as "rule"
   * @param shared the settings that every form has
   */
  record OneOf(String noun, List<Form> forms, List<Setting<?>> shared)
      implements SettingType<Chosen> {
    /** All the settings of a form, the leading one first. */
    public List<Setting<?>> settings(Form form) {
      List<Setting<?>> settings = new ArrayList<>(List.of(form.lead()));
      settings.addAll(form.more());
      settings.addAll(shared);
      return settings;
    }

    /** The forms whose leading key is among these. A sound value has exactly one. */
    public List<Form> formsIn(Collection<String> keys) {
      return forms.stream().filter(form -> keys.contains(form.lead().name())).toList();
    }
  }

  /** One form of a {@link OneOf}. */
  record Form(String title, Setting<?> lead, List<Setting<?>> more) {}

  /** What a piece of SQL must be. */
  enum Syntax {
    /** One expression that is true or false. */
    CONDITION,
    /** One expression. */
    EXPRESSION,
    /** One expression over a group of rows. */
    AGGREGATE,
    /** One expression, optionally with ASC, DESC and NULLS FIRST or LAST. */
    ORDERING,
    /** One SELECT. */
    QUERY
  }
}
