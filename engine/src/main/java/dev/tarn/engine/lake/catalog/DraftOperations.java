package dev.tarn.engine.lake.catalog;

import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.table.TableName;
import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/**
 * Lets Iceberg's operations run on metadata in memory. What they commit here is only a draft, until
 * it is written to a file and the catalog is swapped.
 */
public final class DraftOperations implements TableOperations {
  private final TableIO io;
  private TableMetadata current;

  public DraftOperations(TableMetadata base, TableIO io) {
    this.current = base;
    this.io = io;
  }

  /** The draft as an Iceberg table. */
  public Table table(TableName name) {
    return new BaseTable(this, name.toString(), _ -> {});
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public TableMetadata refresh() {
    return current;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata metadata) {
    current = metadata;
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public String metadataFileLocation(String fileName) {
    return io.recorded("metadata/" + fileName);
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(current.location(), Map.of());
  }
}
