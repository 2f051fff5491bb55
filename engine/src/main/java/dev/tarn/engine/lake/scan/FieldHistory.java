package dev.tarn.engine.lake.scan;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;

/** Finds fields that delete files and partitions go on using after a schema has dropped them. */
final class FieldHistory {
  private FieldHistory() {}

  /** {@code preferred} if it has the field, or else the newest schema that has. */
  static Optional<Schema> schemaWith(int fieldId, Schema preferred, TableMetadata metadata) {
    return Stream.concat(
            Stream.of(preferred),
            metadata.schemas().stream()
                .sorted(Comparator.comparingInt(Schema::schemaId).reversed()))
        .filter(schema -> schema.findField(fieldId) != null)
        .findFirst();
  }
}
