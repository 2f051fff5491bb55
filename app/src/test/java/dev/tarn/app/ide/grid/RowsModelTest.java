package dev.tarn.app.ide.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class RowsModelTest {
  private final RowsModel model = new RowsModel(Background.sameThread());

  @Test
  void loadsMoreUpToTheLimitAndSaysSo() {
    Numbers source = new Numbers(1_000_000, 1);
    model.show(source);
    assertThat(model.status().get()).matches("1,000\\+ rows · \\d.* m?s");

    IntStream.range(0, 9).forEach(_ -> model.loadMore());

    assertThat(source.requests)
        .extracting(RowRequest::limit)
        .containsExactly(1_000, 4_000, 16_000, 64_000, 100_000);
    assertThat(model.status().get()).startsWith("First 100,000 rows, the most shown here");
  }

  @Test
  void fewerRowsOfManyColumnsAreReadAtFirstAndAtMost() {
    Numbers source = new Numbers(5_000, 1_000);
    model.refresh(source, source.columns);

    IntStream.range(0, 5).forEach(_ -> model.loadMore());

    assertThat(source.requests)
        .extracting(RowRequest::limit)
        .containsExactly(100, 400, 1_600, 2_000);
  }

  @Test
  void sortsUpThenDownThenNotAtAll() {
    Numbers source = new Numbers(1, 2);
    model.show(source);

    List.of("c0", "c1", "c1", "c1").forEach(model::sortBy);

    assertThat(source.requests)
        .extracting(
            request ->
                request
                    .sort()
                    .map(sort -> sort.column() + (sort.descending() ? "-" : "+"))
                    .orElse(""))
        .containsExactly("", "c0+", "c1+", "c1-", "");
    assertThat(model.status().get()).startsWith("1 row ·");
  }

  @Test
  void anOrderOutlivesARefreshButNotItsColumnOrItsSource() {
    Numbers source = new Numbers(5, 2);
    model.show(source);
    model.sortBy("c1");

    model.refresh(source, source.columns);
    model.refresh(source, source.columns.subList(0, 1));
    model.sortBy("c0");
    model.show(source);

    assertThat(source.requests)
        .extracting(request -> request.sort().isPresent())
        .containsExactly(false, true, true, false, true, false);
  }

  @Test
  void aFailureReplacesTheRows() {
    model.show(new Numbers(5, 1));

    model.refresh(
        (_, _) -> {
          throw TarnException.failed("No such file.");
        },
        List.of());

    assertThat(model.content().get()).isEqualTo(new RowsModel.Failure("No such file."));
    assertThat(model.status().get()).isEmpty();
  }

  @Test
  void longValuesAreCutBetweenLetters() {
    assertThat(CellText.line("a\r\nb\tc")).isEqualTo("a↵b→c");
    assertThat(CellText.line("x" + "😀".repeat(400))).matches("x(😀)+…");
    assertThat(CellText.line("😀".repeat(400))).matches("(😀)+…");
  }
}
