package dev.tarn.engine.lake.schema;

import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.TableDetails;
import dev.tarn.engine.table.TableInfo;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.SortField;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types;

/** Reads {@link TableDetails} from a table's metadata. */
public final class Details {
  private Details() {}

  /** {@code metadata} is the table's as the branch that {@code info} describes sees it. */
  public static TableDetails of(TableInfo info, TableMetadata metadata) {
    Map<String, String> partitionFields = new LinkedHashMap<>();
    for (PartitionSpec spec : metadata.specs()) {
      for (PartitionField field : spec.fields()) {
        if (!field.transform().isVoid()) {
          partitionFields.put(field.name(), PartitionTerm.of(field, metadata.schema()).toString());
        }
      }
    }
    Map<String, RefChange.Retention> retention = new TreeMap<>();
    metadata.refs().forEach((name, ref) -> retention.put(name, retention(ref)));
    return new TableDetails(
        info,
        members(List.of(), metadata.schema().columns()).toList(),
        metadata.sortOrder().fields().stream().map(field -> key(field, metadata)).toList(),
        partitionFields,
        retention);
  }

  private static Stream<TableDetails.Member> members(
      List<String> parent, List<Types.NestedField> fields) {
    return fields.stream()
        .flatMap(
            field -> {
              List<String> path = Stream.concat(parent.stream(), Stream.of(field.name())).toList();
              TableDetails.Member member =
                  new TableDetails.Member(
                      field.fieldId(),
                      path,
                      TypeMapping.toDuck(field.type()),
                      field.isRequired(),
                      Objects.requireNonNullElse(field.doc(), ""));
              return field.type().isNestedType()
                  ? Stream.concat(
                      Stream.of(member), members(path, field.type().asNestedType().fields()))
                  : Stream.of(member);
            });
  }

  private static Alteration.SortKey key(SortField field, TableMetadata metadata) {
    String column =
        Objects.requireNonNullElse(metadata.schema().findColumnName(field.sourceId()), "dropped");
    return new Alteration.SortKey(
        PartitionTerm.of(field.transform(), column).toString(),
        field.direction() == SortDirection.DESC,
        field.nullOrder() == NullOrder.NULLS_FIRST);
  }

  private static RefChange.Retention retention(SnapshotRef ref) {
    return new RefChange.Retention(
        Optional.ofNullable(ref.maxRefAgeMs()).map(Duration::ofMillis),
        Optional.ofNullable(ref.minSnapshotsToKeep()),
        Optional.ofNullable(ref.maxSnapshotAgeMs()).map(Duration::ofMillis));
  }
}
