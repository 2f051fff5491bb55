package dev.tarn.app.ide.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Rows;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

final class CopiedCellsTest {
  private static final Column TEXT = new Column("text", DataType.Simple.VARCHAR);
  private static final Column NUMBER = new Column("=n", DataType.Simple.BIGINT);

  @Test
  void quotesWhatWouldSplitACell() {
    assertThat(tsv("a\tb", "two\nlines", "say \"hi\"", null, "山田"))
        .isEqualTo("\"a\tb\"\n\"two\nlines\"\n\"say \"\"hi\"\"\"\n\n山田");
  }

  @Test
  void disarmsFormulasButNotNegativeNumbers() {
    assertThat(tsv("=1+1", "+49", "-A1", "@x", " =1", "-1+2", "-12.5", "-1e-7", "a=b"))
        .isEqualTo("'=1+1\n'+49\n'-A1\n'@x\n' =1\n'-1+2\n-12.5\n-1e-7\na=b");
  }

  @Test
  void headersAreDisarmedToo() {
    Rows rows = new Rows(List.of(TEXT, NUMBER), List.of(List.of("x", "1")), false);

    assertThat(CopiedCells.of(rows, true).tsv()).isEqualTo("text\t'=n\nx\t1");
  }

  @Test
  void marksTextAndLongNumbersAsText() {
    Rows rows =
        new Rows(
            List.of(TEXT, NUMBER),
            List.of(List.of("09001", "7"), List.of("<b>&", "9007199254740993")),
            false);

    assertThat(CopiedCells.of(rows, false).html())
        .contains("@\">09001</td><td>7</td>", "@\">&lt;b>&amp;</td>", "@\">9007199254740993</td>");
  }

  private static String tsv(String... cells) {
    List<List<String>> values = Arrays.stream(cells).map(Collections::singletonList).toList();
    return CopiedCells.of(new Rows(List.of(TEXT), values, false), false).tsv();
  }
}
