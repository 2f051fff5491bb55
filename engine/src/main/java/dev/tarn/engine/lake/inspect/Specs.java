package dev.tarn.engine.lake.inspect;

import dev.tarn.engine.lake.scan.Manifests;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;

/** A table's partition specs, bound once, also where their columns have been dropped since. */
final class Specs {
  private final TableMetadata metadata;
  private final Map<Integer, PartitionSpec> bound = new ConcurrentHashMap<>();

  Specs(TableMetadata metadata) {
    this.metadata = metadata;
  }

  TableMetadata metadata() {
    return metadata;
  }

  PartitionSpec spec(int id) {
    return bound.computeIfAbsent(id, _ -> Manifests.spec(id, metadata));
  }
}
