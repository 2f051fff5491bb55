package dev.tarn.visualizer.files;

import dev.tarn.engine.table.FileEntry.Partition;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Partitions by spec and then by value: numbers by size, other values as text, and NULL last. */
record PartitionOrder(Partition partition, List<Value> values)
    implements Comparable<PartitionOrder> {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
  private static final Comparator<Value> BY_VALUE =
      Comparator.comparing(Value::isNull)
          .thenComparingDouble(Value::number)
          .thenComparing(Value::text);

  record Value(boolean isNull, double number, String text) {
    static Value of(Optional<String> value) {
      String text = value.orElse("");
      boolean isNumber = NUMBER.matcher(text).matches();
      return new Value(
          value.isEmpty(), isNumber ? Double.parseDouble(text) : Double.MAX_VALUE, text);
    }
  }

  static PartitionOrder of(Partition partition) {
    return new PartitionOrder(partition, partition.values().stream().map(Value::of).toList());
  }

  static List<Partition> sorted(Collection<Partition> partitions) {
    return partitions.stream()
        .map(PartitionOrder::of)
        .sorted()
        .map(PartitionOrder::partition)
        .toList();
  }

  @Override
  public int compareTo(PartitionOrder other) {
    int order = Integer.compare(partition.spec(), other.partition.spec());
    for (int i = 0; order == 0 && i < values.size(); i++) {
      order = BY_VALUE.compare(values.get(i), other.values.get(i));
    }
    return order;
  }
}
