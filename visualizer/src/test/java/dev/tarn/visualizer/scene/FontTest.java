package dev.tarn.visualizer.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class FontTest {
  @Test
  void textIsMeasuredInTheBundledFonts() {
    assertThat(Font.CODE.width("iiiii")).isCloseTo(5 * 0.6 * 11, within(0.1));
    assertThat(Font.BODY.width("iiiii")).isLessThan(Font.BODY.width("mmm"));
    assertThat(Font.BODY.width("a\nb")).isEqualTo(Font.BODY.width("a b"));
  }

  @Test
  void elidedTextFitsAndNoCharacterIsCutInTwo() {
    String text = "注文 😀😀😀 of the month";
    for (int width = 0; width < Font.BODY.width(text); width++) {
      String elided = Font.BODY.elide(text, width);
      assertThat(Font.BODY.width(elided)).isLessThanOrEqualTo(width + 0.02);
      assertThat(elided.codePoints()).noneMatch(it -> Character.getType(it) == Character.SURROGATE);
    }
    assertThat(Font.BODY.elide(text, Font.BODY.width(text))).isEqualTo(text);
  }

  @Test
  void linesBreakBetweenWordsAndTheLastIsElided() {
    double ten = Font.CODE.width("0123456789");
    assertThat(Font.CODE.wrap("one two three four", ten, 5))
        .containsExactly("one two", "three four");
    assertThat(Font.CODE.wrap("abcdefghijklmnopqrstuvwxyz", ten, 2))
        .containsExactly("abcdefghij", "klmnopqrs…");
    assertThat(Font.CODE.wrap("", ten, 2)).isEmpty();
  }
}
