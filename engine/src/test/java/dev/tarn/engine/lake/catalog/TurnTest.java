package dev.tarn.engine.lake.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TurnTest {
  private static final List<TableName> TABLE = List.of(TableName.parse("a.t"));

  @TempDir Path lake;

  private CompletableFuture<Void> commit(List<TableName> tables, Cancellation cancellation) {
    return CompletableFuture.runAsync(
        () -> Turn.take(lake, tables, false, cancellation).close(), Thread::startVirtualThread);
  }

  @Test
  void nobodyQueuesUntilSomeoneHasLost() {
    try (var _ = Turn.take(lake, TABLE, false, new Cancellation())) {
      commit(TABLE, new Cancellation()).join();
    }
    assertThat(lake).isEmptyDirectory();
  }

  @Test
  void theLosersTableWaitsForItUnlessCancelled() {
    CompletableFuture<Void> patient;
    try (var _ = Turn.take(lake, TABLE, true, new Cancellation())) {
      patient = commit(TABLE, new Cancellation());
      commit(List.of(TableName.parse("a.other")), new Cancellation()).join();
      Cancellation cancelled = new Cancellation();
      cancelled.cancel();
      commit(TABLE, cancelled).join();
      assertThat(patient).isNotDone();
    }
    patient.join();
  }
}
