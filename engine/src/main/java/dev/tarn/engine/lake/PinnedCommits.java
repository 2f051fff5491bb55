package dev.tarn.engine.lake;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.history.Keys;
import dev.tarn.engine.lake.scan.Difference;
import dev.tarn.engine.lake.scan.FilePlaces;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableCommits;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table's commits as a view has them. */
final class PinnedCommits implements TableCommits {
  private final PinnedView view;
  private final StoredTable table;
  private final TableState head;
  private final Scanner scanner;
  private @Nullable TableInfo info;

  PinnedCommits(PinnedView view, TableName name, Scanner scanner) {
    this.view = view;
    this.table = view.require(name);
    this.head = ((VersionScan) view.scan(name, TableVersion.CURRENT)).state();
    this.scanner = scanner;
  }

  @Override
  public TableInfo info() {
    if (info == null) {
      info = view.describe(table.name()).orElseThrow();
    }
    return info;
  }

  @Override
  public String id() {
    return String.valueOf(table.metadata().uuid());
  }

  @Override
  public String revision() {
    return table.entry().metadata();
  }

  @Override
  public Map<String, Integer> fieldIds() {
    Map<String, Integer> ids = new TreeMap<>();
    head.schema().columns().forEach(field -> ids.put(field.name(), field.fieldId()));
    return ids;
  }

  @Override
  public OptionalLong find(TableVersion version) {
    return view.scan(table.name(), version).snapshot();
  }

  @Override
  public String rows(OptionalLong snapshot, RowFilter filter) {
    return scanner.sql(at(snapshot), filter);
  }

  @Override
  public Places all(OptionalLong snapshot) {
    return FilePlaces.all(at(snapshot), scanner);
  }

  @Override
  public Optional<Places> appended(long snapshot) {
    return FilePlaces.appended(at(OptionalLong.of(snapshot)), scanner);
  }

  @Override
  public String changes(OptionalLong from, OptionalLong to) {
    return new Difference(at(from), at(to), scanner).sql(RowFilter.ANY);
  }

  @Override
  public boolean matchedBy(long snapshot, List<String> key) {
    return Manifests.summary(table.metadata().snapshot(snapshot))
        .entrySet()
        .containsAll(Keys.recorded(head.schema(), key).entrySet());
  }

  private TableState at(OptionalLong snapshot) {
    return new TableState(
        head.name(),
        head.metadata(),
        head.io(),
        head.schema(),
        snapshot.stream().mapToObj(id -> requireNonNull(table.metadata().snapshot(id))).findAny(),
        List.of());
  }
}
