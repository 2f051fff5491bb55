package dev.tarn.app.ide.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class MetadataTreeTest extends PictureFixture {
  @Test
  void eachLevelOpensItsContentsAndThePictureExports() throws IOException {
    Path folder =
        openTable(
            """
            CREATE TABLE shop.t AS FROM (VALUES (1, 'Oslo'), (2, 'Lima'), (3, 'Bern')) t(id, city);
            DELETE FROM shop.t WHERE id = 2\
            """);
    see(
        "Deleted 1 row: the catalog's pointer swaps, and the deletes hide rows without rewriting a"
            + " file.");

    click("−1 row");
    seeIn(PANEL, "Position delete file", "Lima");
    assertThat(ask(() -> texts(PANEL))).doesNotContain("Oslo");
    click("3 rows");
    seeIn(PANEL, "Data file", "Oslo", "Lima");
    clickOn("Statistics");
    seeIn(PANEL, "lower_bound", "Bern");
    click("+1 delete");
    seeIn(PANEL, "Manifest", "added", "position delete file");
    click("snapshot 2");
    seeIn(PANEL, "Manifest list", "deletes", "data");
    click("v1.json");
    seeIn(PANEL, "Metadata file", "\"format-version\"");
    click("shop.t");
    seeIn(PANEL, "Catalog", "metadata_location");
    push(KeyCode.COMMA);
    await("the panel to close", () -> texts(PANEL).isEmpty());

    clickOn(".pictures .maximiser");
    click("3 rows");
    seeIn(PANEL, "Data file");
    push(KeyCode.ESCAPE);
    await("the picture to fill the tab again", () -> lookup(PANEL).tryQuery().isEmpty());

    clickOn(".player-bar .export");
    Path picture = folder.resolve("pictures/shop.t.png");
    see("Writes this moment to " + picture + ".");
    clickOn(".plan-card .accent");
    await("the picture", () -> Files.exists(picture));
    assertThat(Files.readAllBytes(picture)).startsWith(0x89 - 256, 'P', 'N', 'G');
  }
}
