package dev.tarn.engine.lake.compact;

import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.util.ScanTaskUtil;

/** Counts files for a report. */
final class Amounts {
  private Amounts() {}

  static Map<Kind, Amount> byKind(Stream<? extends ContentFile<?>> files) {
    Map<Kind, Amount> amounts = new EnumMap<>(Kind.class);
    files.forEach(file -> amounts.merge(kind(file), new Amount(1, bytes(file)), Amount::plus));
    return amounts;
  }

  static Amount total(Collection<? extends ContentFile<?>> files) {
    return Amount.total(byKind(files.stream()).values());
  }

  static List<MaintenanceReport.Input> inputs(Collection<? extends ContentFile<?>> files) {
    return files.stream()
        .map(file -> new MaintenanceReport.Input(file.location(), bytes(file)))
        .toList();
  }

  /** A deletion vector counts with its own share of a file. */
  private static long bytes(ContentFile<?> file) {
    return ScanTaskUtil.contentSizeInBytes(file);
  }

  private static Kind kind(ContentFile<?> file) {
    return file.content() == FileContent.DATA
        ? Kind.DATA
        : file.content() == FileContent.EQUALITY_DELETES
            ? Kind.EQUALITY_DELETES
            : Kind.POSITION_DELETES;
  }
}
