package dev.tarn.app.ide.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.table.TableTab;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;

class FilePicturesTest extends PictureFixture {
  @Test
  void theMapOpensBinsAndFilesAndPlanningFollowsWhatIsTyped() {
    openTable(
        """
        CREATE TABLE shop.t PARTITIONED BY (city)
          AS FROM (VALUES (1, 'Oslo'), (2, 'Lima'), (3, 'Lima')) t(id, city);
        DELETE FROM shop.t WHERE city = 'Oslo'; INSERT INTO shop.t VALUES (4, 'Bern')\
        """);
    see("Planning");
    clickOn(lookup(".pictures .toggle-button").lookup("Files").<Node>query());
    click("Lima");
    click("2 rows");
    seeIn(PANEL, "Data file", "Lima");
    assertThat(ask(() -> saying("Bern"))).isEmpty();
    click("‹ Back");
    await("the whole map", () -> saying("Bern").isPresent());
    clickOn("Preview expiry");
    await("the freed file", () -> saying("1 freed").isPresent());

    clickOn("Planning");
    clickOn("#planning-filter");
    write("id > 3");
    await("the plan", () -> saying("id is 2 to 3, which rules out id > 3").isPresent());
    assertThat(ask(() -> lookup(".table-tab").<TableTab>query().player().playing().getValue()))
        .isFalse();
    click("manifest 1");
    seeIn(PANEL, "skipped by bounds");
    clickOn("#planning-filter");
    write(" AND zz");
    await("the mistake", () -> texts(".filter-problem").toString().contains("zz"));
  }
}
