package dev.tarn.app.ide.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class HeldRowsTest {
  @Test
  void numbersSortByAllTheirDigitsWithNullLastEitherWay() {
    Rows all =
        new Rows(
            List.of(new Column("n", DataType.Simple.DOUBLE)),
            Stream.of("10", null, "nan", "9007199254740993", "9007199254740992", "-inf", "9")
                .map(Collections::singletonList)
                .toList(),
            false);

    assertThat(sorted(all, 7, false))
        .containsExactly("-inf", "9", "10", "9007199254740992", "9007199254740993", "nan", null);
    assertThat(sorted(all, 2, true)).containsExactly("nan", "9007199254740993");
  }

  private static List<String> sorted(Rows all, int limit, boolean descending) {
    RowRequest request = new RowRequest(limit, Optional.of(new RowRequest.Sort("n", descending)));
    return HeldRows.first(all, request).values().stream().map(List::getFirst).toList();
  }
}
