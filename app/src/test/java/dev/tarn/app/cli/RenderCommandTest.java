package dev.tarn.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderCommandTest {
  @TempDir static Path project;
  @TempDir Path pictures;

  @BeforeAll
  static void writeTable() {
    tarn("init", ".");
    assertThat(
            tarn(
                "sql",
                """
                CREATE TABLE a.t PARTITIONED BY (city) AS SELECT '<東京>' AS city;
                ALTER TABLE a.t CREATE TAG first; ALTER TABLE a.t CREATE BRANCH dev;
                INSERT INTO a.t VALUES ('Oslo'), ('Lima');
                INSERT INTO a.t.branch_dev VALUES ('Bern')\
                """))
        .startsWith("0 ");
  }

  /** The exit status, and then the standard error. */
  private static String tarn(String... arguments) {
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(new StringWriter()),
            new PrintWriter(err),
            false);
    List<String> all =
        Stream.concat(Stream.of("-C", project.toString()), Stream.of(arguments)).toList();
    return Cli.run(all, terminal, _ -> {}) + " " + err;
  }

  private String render(String file, String arguments) {
    return tarn(
        Stream.concat(
                Stream.of("render", "-o", pictures.resolve(file).toString()),
                Stream.of(arguments.split(" ")))
            .toArray(String[]::new));
  }

  private String svg(String arguments) throws IOException {
    assertThat(render("x.svg", "metadata a.t " + arguments)).startsWith("0 Wrote");
    return Files.readString(pictures.resolve("x.svg"));
  }

  @Test
  void theFileMapAndPlanningTakeTheirOptions() throws IOException {
    assertThat(render("x.svg", "files a.t --expiry")).startsWith("0 Wrote");
    assertThat(Files.readString(pictures.resolve("x.svg"))).contains(">Oslo<", "would be freed");
    assertThat(render("x.svg", "planning a.t --where city='Lima' --axes city"))
        .startsWith("0 Wrote");
    assertThat(Files.readString(pictures.resolve("x.svg")))
        .contains("reads 1 of 3 files", "files by age");
    assertThat(render("x.gif", "planning a.t --where city='Lima' --size 480x240 --last 1"))
        .startsWith("0 Wrote");
    assertThat(render("x.png", "planning a.t --where cty=1")).startsWith("2 ").contains("cty");
    assertThat(render("x.png", "planning a.t --axes cty"))
        .startsWith("2 ")
        .contains("no column cty", "city");
  }

  @Test
  void aStillShowsTheChosenSnapshotAndBeat() throws IOException {
    assertThat(svg("")).contains("<title>Appended 2 rows", ">&lt;東京&gt;<", ">Oslo<");
    assertThat(svg("--snapshot first")).contains("<title>Appended 1 row").doesNotContain("Oslo");
    assertThat(svg("--branch dev")).contains(">Bern<").doesNotContain("Oslo");
    assertThat(svg("--step 2 --beat 1")).contains("<title>First the commit writes 2 data files");
  }

  @Test
  void theGraphIsThatOfATableOrElseOfTheLake() throws IOException {
    render("table.svg", "graph a.t --snapshot first");
    assertThat(Files.readString(pictures.resolve("table.svg")))
        .contains("<title>Appended 1 row, on main", ">dev<", ">main then<");
    render("lake.svg", "graph");
    assertThat(Files.readString(pictures.resolve("lake.svg"))).contains(">dev<", ">t<");
    assertThat(render("lake.gif", "graph --last 2 --size 400x240")).startsWith("0 Wrote");
  }

  @Test
  void sizeScaleAndThemeApply() throws IOException {
    render("x.PNG", "metadata a.t --size 400x300 --scale 2 --theme dark");
    BufferedImage image = ImageIO.read(pictures.resolve("x.PNG").toFile());
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(800, 600);
    assertThat(image.getRGB(0, 0) & 0xFF).isLessThan(40);
  }

  @Test
  void aGifPlaysTheRangeAskedFor() throws IOException {
    render("from.gif", "metadata a.t --size 320x200 --from main");
    render("last.gif", "metadata a.t --size 320x200 --last 1");
    assertThat(pictures.resolve("from.gif")).hasSameBinaryContentAs(pictures.resolve("last.gif"));
    assertThat(Files.readAllBytes(pictures.resolve("last.gif"))).startsWith('G', 'I', 'F');
  }

  @ParameterizedTest
  @CsvSource({
    "x.png, metadta a.t, metadata",
    "x.png, metadata, Name one",
    "x.png, metadata a.u, There is no table a.u",
    "x.png, metadata a.t --snapshot 7, has no snapshot 7",
    "x.jpg, metadata a.t, End its name in .png",
    "x.png, metadata a.t --size big, is not a size",
    "x.png, metadata a.t --size 10x10, too small",
    "x.png, metadata a.t --scale 1000, too large",
    "x.png, metadata a.t --step 3, from 1 to 2",
    "x.png, metadata a.t --last 2, Write a .gif",
    "x.gif, metadata a.t --from dev, is no ancestor"
  })
  void aWrongRequestIsExplainedAndWritesNothing(String file, String arguments, String message) {
    assertThat(render(file, arguments)).startsWith("2 ").contains(message);
    assertThat(pictures).isEmptyDirectory();
  }
}
