package dev.tarn.app.ide.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

final class FuzzyTest {
  private static final List<Findable> ITEMS =
      List.of(
          item("Run again anyway", "Run"),
          item("prune", "Node"),
          item("Cancel the run", "Run"),
          item("Run", "Run"),
          item("shop.orders", "Table"),
          item("daily-orders", "Pipeline"),
          item("INSPECTOR", "View"),
          item("注文", "Node"));

  @Test
  void closerMatchesComeFirst() {
    assertThat(search("run")).containsExactly("Run", "Run again anyway", "Cancel the run", "prune");
  }

  @Test
  void findsByScatteredLettersByKindAndInAnyScript() {
    assertThat(search("dlyord")).containsExactly("daily-orders");
    assertThat(search("table ord")).containsExactly("shop.orders");
    assertThat(search("shop orders")).containsExactly("shop.orders");
    assertThat(search("insp")).containsExactly("INSPECTOR");
    assertThat(search("文")).containsExactly("注文");
  }

  @Test
  void nothingTypedListsAllAndNonsenseNone() {
    assertThat(Fuzzy.search(ITEMS, " ")).isEqualTo(ITEMS);
    assertThat(search("([*")).isEmpty();
  }

  private static List<String> search(String query) {
    return Fuzzy.search(ITEMS, query).stream().map(Findable::title).toList();
  }

  private static Findable item(String title, String kind) {
    return new Findable("box", title, kind, "", () -> {});
  }
}
