package dev.tarn.engine.sql;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.sql.grammar.TarnSqlParser;
import dev.tarn.engine.table.Field;
import dev.tarn.engine.table.TableDefinition;
import dev.tarn.engine.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Reads what statements declare: columns, their types, partition fields and properties. */
final class Definitions {
  private static final int MOST_DIGITS = 38;

  /** Spark's and DuckDB's other names for DuckDB's types. */
  private static final Map<Simple, String> ALIASES =
      Map.ofEntries(
          Map.entry(Simple.TINYINT, "byte int1"),
          Map.entry(Simple.SMALLINT, "short int2 int16"),
          Map.entry(Simple.INTEGER, "int int4 int32 signed"),
          Map.entry(Simple.BIGINT, "long int8 int64"),
          Map.entry(Simple.FLOAT, "real float4"),
          Map.entry(Simple.DOUBLE, "float8"),
          Map.entry(Simple.BOOLEAN, "bool logical"),
          Map.entry(Simple.VARCHAR, "string text char character bpchar"),
          Map.entry(Simple.BLOB, "binary varbinary bytea"),
          Map.entry(Simple.TIMESTAMP, "timestamp_ntz datetime timestamp_us"),
          Map.entry(Simple.TIMESTAMPTZ, "timestamp_ltz"));

  private Definitions() {}

  static Statement.CreateTable createTable(TarnSqlParser.CreateTableContext create) {
    Span span = Grammar.span(create);
    Located<TableName> table = Names.table(create.path());
    if (create.field().isEmpty() == (create.pieces() == null)) {
      throw new SqlMistake(
          "Give either the table's columns, in parentheses, or AS and a query.", table.span());
    }
    List<String> partitionBy = new ArrayList<>();
    Map<String, String> properties = new HashMap<>();
    for (TarnSqlParser.TableClauseContext clause : create.tableClause()) {
      switch (clause) {
        case TarnSqlParser.PartitionedByContext by ->
            by.transform().forEach(term -> partitionBy.add(transform(term)));
        case TarnSqlParser.TableCommentContext comment ->
            properties.put("comment", Names.string(comment.STRING().getSymbol()));
        case TarnSqlParser.TablePropertiesContext given ->
            properties.putAll(properties(given.properties()));
        case TarnSqlParser.UsingContext using
            when Sql.fold(Names.of(using.name())).equals("iceberg") -> {}
        default ->
            throw new SqlMistake(
                "Every table is an Iceberg table. Write USING iceberg, or leave it out.",
                Grammar.span(clause));
      }
    }
    return new Statement.CreateTable(
        span,
        table.span(),
        new TableDefinition(table.value(), fields(create.field()), partitionBy, properties),
        ifExists(create),
        create.CREATE() == null,
        Optional.ofNullable(create.pieces()).map(Fragment::of));
  }

  /** Reads the OR REPLACE or the IF NOT EXISTS of any CREATE. */
  static Statement.IfExists ifExists(ParserRuleContext create) {
    boolean replaces = create.getToken(SqlLexer.REPLACE, 0) != null;
    if (create.getToken(SqlLexer.IF, 0) == null) {
      return replaces ? Statement.IfExists.REPLACE : Statement.IfExists.FAIL;
    }
    if (replaces) {
      throw new SqlMistake(
          "Write either REPLACE or IF NOT EXISTS.",
          SqlLexer.span(create.getToken(SqlLexer.IF, 0).getSymbol()));
    }
    return Statement.IfExists.KEEP;
  }

  /** A partition field, spelt as the lake takes it. */
  static String transform(TarnSqlParser.TransformContext term) {
    String column = Names.of(term.path()).stream().map(SqlText::spell).collect(joining("."));
    return term.name() == null
        ? column
        : term.NUMBER().stream()
            .map(number -> number.getText() + ", ")
            .collect(joining("", Names.of(term.name()) + "(", column + ")"));
  }

  static Map<String, String> properties(TarnSqlParser.PropertiesContext list) {
    Map<String, String> properties = new HashMap<>();
    for (TarnSqlParser.PropertyContext property : list.property()) {
      if (properties.put(key(property.propertyKey()), Names.string(property.value)) != null) {
        throw new SqlMistake("This property is given twice.", Grammar.span(property));
      }
    }
    return properties;
  }

  static String key(TarnSqlParser.PropertyKeyContext key) {
    return key.path() == null
        ? Names.string(key.getStart())
        : String.join(".", Names.of(key.path()));
  }

  static Field field(String name, TarnSqlParser.FieldBodyContext body) {
    return new Field(
        name,
        type(body.dataType()),
        body.NOT() != null,
        body.STRING() == null ? "" : Names.string(body.STRING().getSymbol()),
        members(body.dataType()));
  }

  static DataType type(TarnSqlParser.DataTypeContext type) {
    return switch (type) {
      case TarnSqlParser.ListTypeContext list -> new DataType.ListOf(type(list.dataType()));
      case TarnSqlParser.ArrayTypeContext list -> new DataType.ListOf(type(list.dataType()));
      case TarnSqlParser.MapTypeContext map ->
          new DataType.MapOf(type(map.dataType(0)), type(map.dataType(1)));
      case TarnSqlParser.StructTypeContext struct ->
          new DataType.Struct(
              struct.field().stream()
                  .map(
                      field ->
                          new Column(Names.of(field.name()), type(field.fieldBody().dataType())))
                  .toList());
      default -> plain((TarnSqlParser.PlainTypeContext) type);
    };
  }

  private static List<Field> fields(List<TarnSqlParser.FieldContext> fields) {
    return fields.stream().map(field -> field(Names.of(field.name()), field.fieldBody())).toList();
  }

  private static List<Field> members(TarnSqlParser.DataTypeContext type) {
    List<TarnSqlParser.DataTypeContext> inner =
        type.getRuleContexts(TarnSqlParser.DataTypeContext.class);
    return inner.isEmpty()
        ? fields(type.getRuleContexts(TarnSqlParser.FieldContext.class))
        : members(inner.getLast());
  }

  private static DataType plain(TarnSqlParser.PlainTypeContext type) {
    String name = Sql.fold(type.getStart().getText());
    if (Set.of("decimal", "numeric", "dec").contains(name)) {
      return decimal(type);
    }
    Map<String, Simple> known = new TreeMap<>();
    Stream.of(Simple.values()).forEach(simple -> known.put(simple.label(), simple));
    ALIASES.forEach(
        (simple, names) -> Stream.of(names.split(" ")).forEach(alias -> known.put(alias, simple)));
    Simple simple = known.get(type.WITH() == null ? name : name + "tz");
    // As in DuckDB, the length of a text is not kept.
    if (simple == null || (type.OPEN() != null && simple != Simple.VARCHAR)) {
      throw new SqlMistake(
          "A table has no type %s.%s"
              .formatted(Fragment.of(type).sql(), Spelling.hint(name, known.keySet())),
          Grammar.span(type));
    }
    return simple;
  }

  private static DataType decimal(TarnSqlParser.PlainTypeContext type) {
    List<Long> sizes = type.NUMBER().stream().map(number -> whole(number.getSymbol())).toList();
    long precision = sizes.isEmpty() ? 0 : sizes.getFirst();
    long scale = sizes.size() < 2 ? 0 : sizes.getLast();
    // The two dialects disagree about a bare decimal.
    if (precision < 1 || precision > MOST_DIGITS || scale > precision) {
      throw new SqlMistake(
          "Give a decimal from 1 to 38 digits, and how many of them follow the point, as in"
              + " decimal(18,2).",
          Grammar.span(type));
    }
    return new DataType.Decimal((int) precision, (int) scale);
  }

  static long whole(Token number) {
    try {
      return Long.parseLong(number.getText().replace("_", ""));
    } catch (NumberFormatException e) {
      throw new SqlMistake("Write a whole number of at most 19 digits.", SqlLexer.span(number));
    }
  }
}
