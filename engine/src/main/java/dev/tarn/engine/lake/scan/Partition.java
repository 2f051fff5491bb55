package dev.tarn.engine.lake.scan;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.StructLike;

/** The partition of a file, as a key. Equal values under different specs are not the same. */
public record Partition(int specId, List<Optional<Object>> values) {
  public static Partition of(ContentFile<?> file) {
    StructLike tuple = file.partition();
    return new Partition(
        file.specId(),
        IntStream.range(0, tuple.size())
            .mapToObj(i -> tuple.get(i, Object.class))
            .map(value -> value instanceof CharSequence text ? text.toString() : value)
            .map(Optional::ofNullable)
            .toList());
  }
}
