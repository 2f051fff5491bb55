package dev.tarn.engine.lake.schema;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Term;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.Transforms;

/**
 * A partition field as users spell it, such as {@code bucket(16, id)}.
 *
 * @param argument the number of buckets or the width; 0 for the kinds that take neither
 * @param column the source column; the names of nested fields are joined by dots
 */
public record PartitionTerm(Kind kind, int argument, String column) {
  private static final Pattern CALL = Pattern.compile("(\\w+)\\s*\\((.*)\\)", Pattern.DOTALL);
  private static final Pattern NUMBER_FIRST = Pattern.compile("(\\d+)\\s*,(.+)", Pattern.DOTALL);
  private static final Pattern NUMBER_LAST = Pattern.compile("(.+),\\s*(\\d+)", Pattern.DOTALL);
  private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]|\"\")*)\"|`([^`]*)`");
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.]*");

  /** Iceberg's transforms. */
  public enum Kind {
    IDENTITY,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    BUCKET,
    TRUNCATE,
    VOID;

    String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }

    boolean takesArgument() {
      return this == BUCKET || this == TRUNCATE;
    }
  }

  /** The terms of a spec's fields, in order. */
  public static List<PartitionTerm> of(PartitionSpec spec) {
    return spec.fields().stream().map(field -> of(field, spec.schema())).toList();
  }

  /** The term of a field whose source is in {@code schema}. */
  public static PartitionTerm of(PartitionField field, Schema schema) {
    return of(
        field.transform(),
        Objects.requireNonNullElse(schema.findColumnName(field.sourceId()), field.name()));
  }

  public static PartitionTerm of(Transform<?, ?> transform, String column) {
    // Iceberg prints a transform as in its metadata: day, or bucket[16].
    String[] parts = transform.toString().split("[\\[\\]]", -1);
    return new PartitionTerm(
        kind(parts[0]), parts.length > 1 ? Integer.parseInt(parts[1]) : 0, column);
  }

  /** Reads a term. A column whose name looks like a call, such as {@code sum(x)}, is a column. */
  public static PartitionTerm parse(String spelling, Schema schema) {
    String text = spelling.strip();
    Matcher call = CALL.matcher(text);
    if (!call.matches() || schema.findField(text) != null) {
      return new PartitionTerm(Kind.IDENTITY, 0, unquote(text));
    }
    Kind kind = kind(call.group(1));
    String arguments = call.group(2).strip();
    if (!kind.takesArgument()) {
      return new PartitionTerm(kind, 0, unquote(arguments));
    }
    Matcher first = NUMBER_FIRST.matcher(arguments);
    Matcher last = NUMBER_LAST.matcher(arguments);
    String number = first.matches() ? first.group(1) : last.matches() ? last.group(2) : "0";
    BigInteger argument = new BigInteger(number);
    if (argument.signum() == 0 || argument.bitLength() >= Integer.SIZE) {
      throw TarnException.invalid(
          "Cannot partition by %s: give a number from 1 to 2147483647 and a column, as in %s(16, id)."
              .formatted(text, kind.spelling()));
    }
    return new PartitionTerm(
        kind, argument.intValue(), unquote(first.matches() ? first.group(2) : last.group(1)));
  }

  /**
   * The term for Iceberg's operations, after checking that it fits the schema.
   *
   * @param verb what it is for: "partition" or "order"
   */
  public Term bind(Schema schema, String verb) {
    String source = schema.findColumnName(PartitionSpecs.source(schema, this, verb).fieldId());
    return kind == Kind.IDENTITY
        ? Expressions.ref(source)
        : Expressions.transform(source, Transforms.fromString(transform()));
  }

  /** The transform as Iceberg's metadata spells it. */
  String transform() {
    return kind.spelling() + (kind.takesArgument() ? "[" + argument + "]" : "");
  }

  @Override
  public String toString() {
    String name = PLAIN.matcher(column).matches() ? column : Sql.name(column);
    return kind == Kind.IDENTITY
        ? name
        : kind.spelling() + "(" + (kind.takesArgument() ? argument + ", " : "") + name + ")";
  }

  private static Kind kind(String name) {
    String spelling =
        switch (Sql.fold(name)) {
          case "years" -> "year";
          case "months" -> "month";
          case "days", "date" -> "day";
          case "hours", "date_hour" -> "hour";
          default -> Sql.fold(name);
        };
    List<String> known = Stream.of(Kind.values()).map(Kind::spelling).toList();
    if (!known.contains(spelling)) {
      throw TarnException.invalid(
          "There is no partition transform " + name + "." + Spelling.hint(name, known));
    }
    return Kind.values()[known.indexOf(spelling)];
  }

  private static String unquote(String name) {
    return QUOTED
        .matcher(name.strip())
        .replaceAll(
            quoted ->
                Matcher.quoteReplacement(
                    quoted.group(1) == null
                        ? quoted.group(2)
                        : quoted.group(1).replace("\"\"", "\"")));
  }
}
