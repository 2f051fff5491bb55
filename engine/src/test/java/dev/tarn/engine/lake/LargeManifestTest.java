package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableVersion;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LargeManifestTest extends LakeFixture {
  @Test
  void aManifestThatOutweighsTheCacheIsParsedOnce() throws IOException {
    HugeTable.create(folder, TABLE, 1, 85_000);
    TableState state =
        TableState.of(((PinnedView) lake.view()).find(TABLE).orElseThrow(), TableVersion.CURRENT);

    try (Scanner scanner = new Scanner()) {
      List<PlannedFile> first = scanner.plan(state, RowFilter.ANY);
      List<PlannedFile> second = scanner.plan(state, RowFilter.ANY);

      assertThat(second.size()).isEqualTo(85_000);
      assertThat(second.getFirst().data()).isSameAs(first.getFirst().data());
    }
  }
}
