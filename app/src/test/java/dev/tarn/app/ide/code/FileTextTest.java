package dev.tarn.app.ide.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class FileTextTest {
  @Test
  void newLinesEndLikeTheOthersAndOldOnesStayAsTheyAre() {
    assertThat(new FileText("a\r\nb\nc\r\n").edited("a\nb\nc\nd\n"))
        .isEqualTo("a\r\nb\nc\r\nd\r\n");
    assertThat(new FileText("a\nb\n").edited("a\n\nb\n")).isEqualTo("a\n\nb\n");
  }

  @Test
  void indexesAndEditsAgreeWithPlainReplacement() {
    Random random = new Random(3);
    for (int round = 0; round < 2_000; round++) {
      String file = text(random);
      String next = text(random).replace("\r\n", "\n");
      FileText text = new FileText(file);
      int index = random.nextInt(text.shown().length() + 1);

      assertThat(text.edited(text.shown())).isEqualTo(file);
      assertThat(text.edited(next).replace("\r\n", "\n")).isEqualTo(next);
      assertThat(file.substring(0, text.toFile(index)).replace("\r\n", "\n"))
          .isEqualTo(text.shown().substring(0, index));
      assertThat(text.toShown(new Span(0, text.toFile(index))).end()).isEqualTo(index);
    }
  }

  @Test
  void coloursYamlThatDoesNotParse() {
    String yaml =
        """
        nodes:
          a:
            where: x = 'it''s # no' # yes
            query: |
              SELECT 1
            by: [${p}, 2
        """;

    assertThat(YamlMarks.in(yaml))
        .extracting(mark -> mark.look() + " " + mark.span().of(yaml))
        .containsExactly(
            "KEY nodes",
            "NODE a",
            "KEY where",
            "STRING 'it''s # no'",
            "COMMENT # yes",
            "KEY query",
            "KEYWORD SELECT",
            "NUMBER 1",
            "KEY by",
            "PARAMETER ${p}",
            "NUMBER 2");
  }

  private static String text(Random random) {
    List<String> pieces = List.of("a", "b", "\n", "\r\n", "\r\n", "😀", "😁");
    return random
        .ints(random.nextInt(9), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(Collectors.joining());
  }
}
