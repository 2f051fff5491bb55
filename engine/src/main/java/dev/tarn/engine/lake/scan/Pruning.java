package dev.tarn.engine.lake.scan;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.Constants;
import dev.tarn.engine.lake.schema.PartitionTerm;
import dev.tarn.engine.table.RowFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.expressions.ManifestEvaluator;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Decides which manifests and files a filter rules out, by partition and by bounds. */
final class Pruning {
  private final TableMetadata metadata;
  private final Schema schema;
  private final Expression condition;
  private final Map<Integer, SpecTests> bySpec = new HashMap<>();

  private record SpecTests(
      Predicate<ManifestFile> manifest,
      Predicate<ContentFile<?>> partition,
      Predicate<ContentFile<?>> bounds) {}

  Pruning(TableMetadata metadata, Schema schema, RowFilter filter) {
    this.metadata = metadata;
    this.schema = schema;
    this.condition = expression(filter);
  }

  /**
   * A spec over the schema being read, which may be older or newer than the spec. A source column
   * that the schema lacks keeps its type, since partitions that differ only in it are not the same.
   */
  PartitionSpec spec(int id) {
    PartitionSpec spec = metadata.spec(id);
    List<NestedField> columns = new ArrayList<>(schema.columns());
    spec.fields().stream()
        .map(PartitionField::sourceId)
        .distinct()
        .filter(source -> schema.findField(source) == null)
        .forEach(
            source ->
                FieldHistory.schemaWith(source, schema, metadata)
                    .map(
                        old -> NestedField.optional(source, "tarn:" + source, old.findType(source)))
                    .ifPresent(columns::add));
    // Even over the same columns, since a widening leaves the transforms of the narrower type.
    return spec.toUnbound().bind(new Schema(columns), true);
  }

  boolean keeps(ManifestFile manifest) {
    return tests(manifest.partitionSpecId()).manifest().test(manifest);
  }

  boolean keeps(ContentFile<?> file) {
    return keepsPartition(file) && tests(file.specId()).bounds().test(file);
  }

  boolean keepsPartition(ContentFile<?> file) {
    return tests(file.specId()).partition().test(file);
  }

  private SpecTests tests(int specId) {
    return bySpec.computeIfAbsent(
        specId,
        _ -> {
          if (condition.op() == Expression.Operation.TRUE) {
            return new SpecTests(_ -> true, _ -> true, _ -> true);
          }
          PartitionSpec spec = spec(specId);
          Expression projected = Projections.inclusive(spec).project(condition);
          Evaluator partition = new Evaluator(spec.partitionType(), projected);
          InclusiveMetricsEvaluator bounds = new InclusiveMetricsEvaluator(schema, condition);
          return new SpecTests(
              ManifestEvaluator.forPartitionFilter(projected, spec, true)::eval,
              file -> partition.eval(file.partition()),
              // An equality delete also removes rows that differ in its other columns.
              file -> file.content() != FileContent.DATA || bounds.eval(file));
        });
  }

  /** A condition that every row passes that passes the filter; true where Iceberg might differ. */
  private Expression expression(RowFilter filter) {
    return switch (filter) {
      case RowFilter.All(List<RowFilter> parts) ->
          parts.stream().map(this::expression).reduce(Expressions.alwaysTrue(), Expressions::and);
      case RowFilter.Either(List<RowFilter> parts) ->
          parts.stream().map(this::expression).reduce(Expressions.alwaysFalse(), Expressions::or);
      case RowFilter.IsNull(String column, boolean expected) ->
          field(column)
              .<Expression>map(
                  field ->
                      expected
                          ? Expressions.isNull(field.name())
                          : Expressions.notNull(field.name()))
              .orElse(Expressions.alwaysTrue());
      case RowFilter.Compare compare ->
          field(compare.column())
              .flatMap(
                  field ->
                      Constants.parse(field.type(), compare.value())
                          .filter(value -> !wrapsWhenTruncated(field, value))
                          .map(value -> comparison(field, compare.operator(), value)))
              .orElse(Expressions.alwaysTrue());
    };
  }

  private Optional<NestedField> field(String column) {
    return schema.columns().stream()
        .filter(field -> Sql.fold(field.name()).equals(Sql.fold(column)))
        .filter(field -> field.type().isPrimitiveType())
        .filter(field -> !wasDate(field))
        .findFirst();
  }

  /** Format 3 lets a date become a timestamp, but Iceberg cannot then read older files' bounds. */
  private boolean wasDate(NestedField field) {
    return !(field.type() instanceof Types.DateType)
        && metadata.schemas().stream()
            .anyMatch(old -> old.findType(field.fieldId()) instanceof Types.DateType);
  }

  /** Iceberg's truncate overflows near the ends of an integer type, and would prune wrongly. */
  private boolean wrapsWhenTruncated(NestedField field, Object value) {
    if (!(field.type() instanceof Types.IntegerType || field.type() instanceof Types.LongType)) {
      return false;
    }
    long least = value instanceof Integer ? Integer.MIN_VALUE : Long.MIN_VALUE;
    return metadata.specs().stream()
        .flatMap(spec -> spec.getFieldsBySourceId(field.fieldId()).stream())
        .map(partition -> PartitionTerm.of(partition, schema))
        .anyMatch(
            term ->
                term.kind() == PartitionTerm.Kind.TRUNCATE
                    && ((Number) value).longValue() <= least + term.argument());
  }

  private static Expression comparison(
      NestedField field, RowFilter.Operator operator, Object value) {
    String name = field.name();
    if (!(value instanceof Double number)) {
      return operator == RowFilter.Operator.STARTS_WITH && !(value instanceof String)
          ? Expressions.alwaysTrue()
          : plain(name, operator, value);
    }
    if (number.isNaN()) {
      return operator == RowFilter.Operator.EQUAL
          ? Expressions.isNaN(name)
          : Expressions.notNull(name);
    }
    // Iceberg puts -0.0 before 0.0, and leaves NaN out of its bounds.
    double low = number == 0 ? -0.0 : number;
    double high = number == 0 ? 0.0 : number;
    boolean single = field.type() instanceof Types.FloatType;
    Expression atLeast =
        Expressions.greaterThanOrEqual(name, single ? (Object) (float) low : (Object) low);
    Expression atMost =
        Expressions.lessThanOrEqual(name, single ? (Object) (float) high : (Object) high);
    return switch (operator) {
      case EQUAL -> Expressions.and(atLeast, atMost);
      case LESS, LESS_OR_EQUAL -> atMost;
      case GREATER, GREATER_OR_EQUAL -> Expressions.or(atLeast, Expressions.isNaN(name));
      case NOT_EQUAL, STARTS_WITH -> Expressions.notNull(name);
    };
  }

  private static Expression plain(String name, RowFilter.Operator operator, Object value) {
    Expression.Operation operation =
        switch (operator) {
          case EQUAL -> Expression.Operation.EQ;
          case NOT_EQUAL -> Expression.Operation.NOT_EQ;
          case LESS -> Expression.Operation.LT;
          case LESS_OR_EQUAL -> Expression.Operation.LT_EQ;
          case GREATER -> Expression.Operation.GT;
          case GREATER_OR_EQUAL -> Expression.Operation.GT_EQ;
          case STARTS_WITH -> Expression.Operation.STARTS_WITH;
        };
    return Expressions.predicate(operation, name, value);
  }
}
