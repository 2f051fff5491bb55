package dev.tarn.app.ide.canvas.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class JoinGuessTest {
  @Test
  void findsAKeyNamedAfterTheOtherInput() {
    assertThat(guess("paid id customer_id shop_id", "customers id name"))
        .contains("paid.customer_id = customers.id");
    assertThat(guess("countries ID name", "cities ID CountryID name"))
        .contains("countries.ID = cities.CountryID");
  }

  @Test
  void findsASharedKey() {
    assertThat(guess("lines order_id shop_id", "orders order_id shop_id"))
        .contains("lines.order_id = orders.order_id");
    assertThat(guess("a name zip_code", "b name zip_code")).contains("a.zip_code = b.zip_code");
    assertThat(guess("a city people", "b city rain")).contains("a.city = b.city");
  }

  @Test
  void quotesWhatSqlWouldMisread() {
    assertThat(guess("a order x", "b order y")).contains("a.\"order\" = b.\"order\"");
  }

  @Test
  void doesNotGuessWhenUnsure() {
    assertThat(guess("a x_id y_id", "b x_id y_id")).isEmpty();
    assertThat(guess("orders id total", "weather id rain")).isEmpty();
    assertThat(guess("a", "b id")).isEmpty();
  }

  /** Each side is its name followed by its columns. */
  private static Optional<String> guess(String left, String right) {
    return JoinGuess.match(side(left), side(right));
  }

  private static JoinGuess.Side side(String text) {
    List<String> words = List.of(text.split(" "));
    return new JoinGuess.Side(words.getFirst(), words.subList(1, words.size()));
  }
}
