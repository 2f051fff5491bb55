package dev.tarn.visualizer.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.LakeScenes;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class FileMapTest extends LakeScenes {
  @BeforeAll
  static void writeTables() {
    sql(
        """
        CREATE TABLE a.t (id int, city varchar) PARTITIONED BY (city)
          TBLPROPERTIES ('write.update.mode' = 'copy-on-write');
        INSERT INTO a.t SELECT i, if(i < 4000, 'Lima', 'Oslo') FROM range(4400) t(i);
        INSERT INTO a.t SELECT i, 'Oslo' FROM range(5000, 5400) t(i);
        UPDATE a.t SET id = -1 WHERE id = 5000;
        ALTER TABLE a.t CREATE TAG kept;
        DELETE FROM a.t WHERE id BETWEEN 0 AND 999;
        CALL rewrite_data_files(table => 'a.t', options => map('rewrite-all', 'true'));
        CREATE TABLE a.wide (id int) PARTITIONED BY (id);
        INSERT INTO a.wide FROM range(70)\
        """);
  }

  private static FileMap map(String table) {
    return new FileMap(new FileHistory(files(table), line(table)), Optional.empty());
  }

  private static List<Shape> tiles(Frame frame, Tone tone) {
    return tiles(frame).stream().filter(it -> it.look().tone() == tone).toList();
  }

  private static List<Shape> tiles(Frame frame) {
    return frame.shapes().stream()
        .filter(
            it ->
                it.touch().target() instanceof Spot.Group
                    || (it.touch().target() instanceof Part.OneFile file && file.entry().isData()))
        .toList();
  }

  private static FileEntry entry(Shape tile) {
    return ((Part.OneFile) tile.touch().target()).entry();
  }

  private static double area(Shape tile) {
    return (tile.bounds().width() + 2) * (tile.bounds().height() + 2);
  }

  @Test
  void tilesAreSizedByBytesInTheirPartitionsBinsAndAnAppendLeavesOtherBinsAlone() {
    FileMap map = map("a.t");
    Frame before = map.frame(Playhead.at(0), ROOM);
    Frame after = map.frame(Playhead.at(1), ROOM);
    assertThat(captions(List.of(before, after)))
        .containsExactly(
            "Appended 4,400 rows: 2 data files (N) in 2 partitions.",
            "Appended 400 rows: 1 data file (N).");
    Shape lima = tiles(before).getFirst();
    for (Shape tile : tiles(after)) {
      Rect bin = after.shape("bin:0:" + entry(tile).partition()).orElseThrow().bounds();
      assertThat(bin.contains(tile.bounds())).isTrue();
      assertThat(area(tile) / area(lima))
          .isCloseTo((double) entry(tile).bytes() / entry(lima).bytes(), within(0.01));
    }
    assertThat(after.shape(lima.id()).orElseThrow().bounds()).isEqualTo(lima.bounds());
  }

  @Test
  void copyOnWriteReplacesAFileByItsCopy() {
    List<Frame> beats = beats(map("a.t"), 2);
    Shape original = tiles(beats.getFirst(), Tone.STAGED).getFirst();
    assertThat(tiles(beats.getFirst(), Tone.ADDED)).isEmpty();
    assertThat(tiles(beats.get(1), Tone.ADDED))
        .extracting(it -> it.travel().from())
        .containsExactly(original.id());
    assertThat(beats.getLast().shape(original.id())).isEmpty();
    assertThat(beats.getLast().shapes())
        .filteredOn(it -> it.travel().absorbed().contains(original.id()))
        .extracting(Shape::words)
        .containsExactly("1 file");
    assertThat(captions(beats).getLast())
        .isEqualTo(
            "Updated 1 row by copy-on-write, which wrote 400 rows and replaced 1 data file (N).");
  }

  @Test
  void mergeOnReadKeepsTheFileAndMarksItsDeletedShare() {
    List<Frame> beats = beats(map("a.t"), 3);
    Shape lima = tiles(beats.getLast()).getFirst();
    assertThat(beats.getFirst().words()).contains("−1,000");
    assertThat(beats.getFirst().shape(lima.id() + ":deleted")).isEmpty();
    assertThat(tiles(beats.getLast(), Tone.SELECTED)).hasSize(3);
    assertThat(
            beats.getLast().shape(lima.id() + ":deleted").orElseThrow().bounds().width()
                / lima.bounds().width())
        .isCloseTo(0.25, within(0.01));
    assertThat(captions(beats))
        .containsExactly(
            "Merge-on-read: no data file is rewritten. The commit writes 1 delete file (N).",
            "Deleted 1,000 rows by merge-on-read: the old files stay, and readers skip the rows in"
                + " red.");
  }

  @Test
  void aDeletionVectorIsNamedAsOne() {
    sql(
        "CREATE TABLE a.v TBLPROPERTIES ('format-version' = '3') AS FROM range(10) t(id); DELETE"
            + " FROM a.v WHERE id = 1; DELETE FROM a.v WHERE id = 2");
    assertThat(last(map("a.v")).words())
        .contains("1 deletion vector", "−2", "−2 rows")
        .doesNotContain("−1");
  }

  @Test
  void compactionFlowsEachPartitionsFilesIntoItsNewOne() {
    List<Frame> beats = beats(map("a.t"), 4);
    List<Shape> chosen = tiles(beats.getFirst(), Tone.STAGED);
    assertThat(tiles(beats.getLast(), Tone.ADDED))
        .extracting(it -> it.travel().absorbed())
        .containsExactly(
            Set.of(chosen.get(0).id()), Set.of(chosen.get(1).id(), chosen.get(2).id()));
    assertThat(captions(beats))
        .containsExactly(
            "Compaction picks 3 data files (N) and 1 delete file (N) to rewrite.",
            "Compacted 3 files into 2: the same rows now lie in 2 data files (N).");
  }

  @Test
  void anExpiryPreviewFadesOnlyWhatNoTagReaches() {
    ExpiryPreview preview =
        new ExpiryPreview(
            TableName.parse("a.t"), request -> workspace.plan(request, new Cancellation()));
    List<Frame> beats = beats(new FileMap(map("a.t").history(), Optional.of(preview)), 4);
    assertThat(tiles(beats.getFirst(), Tone.MUTED)).hasSize(4);
    assertThat(beats.getLast().words()).contains("2 freed", "3 only in older snapshots");
    assertThat(tiles(beats.getLast(), Tone.MUTED))
        .extracting(it -> entry(it).path())
        .containsExactlyInAnyOrderElementsOf(
            files("a.t").live(line("a.t").get(2).id()).stream().map(FileEntry::path).toList());
    assertThat(tiles(beats.getLast(), Tone.REMOVED))
        .singleElement()
        .matches(it -> it.look().opacity() < 0.5);
    assertThat(captions(beats))
        .containsExactly(
            "Only older snapshots still hold 4 data files (N) and 1 delete file (N).",
            "Expiring 3 older snapshots would free 2 files (N) and N of metadata; 3 files are still"
                + " needed.");
  }

  @Test
  void bothPartitioningsAreShownAfterAChange() {
    sql(
        "CREATE TABLE a.e AS SELECT 1 AS id; ALTER TABLE a.e ADD PARTITION FIELD id; INSERT INTO"
            + " a.e VALUES (10), (9)");
    Frame frame = last(map("a.e"));
    assertThat(frame.words())
        .containsSubsequence("Not partitioned", "By id", "all files", "9", "10");
    assertThat(frame.caption()).endsWith("beside 1 file of another partitioning.");
  }

  @Test
  void atAnySizeTilesAreApartAndAccountForEveryFile() {
    for (int width = 320; width < 2000; width += 230) {
      Viewport viewport = Viewport.of(width, width / 2.0);
      Frame frame = map("a.wide").frame(Playhead.at(0), viewport);
      assertFits(frame, viewport);
      List<Rect> places = tiles(frame).stream().map(Shape::bounds).toList();
      places.forEach(place -> assertThat(places).filteredOn(place::touches).hasSize(1));
      assertThat(
              tiles(frame).stream()
                  .mapToInt(
                      it ->
                          it.touch().target() instanceof Spot.Group group
                              ? group.files().size()
                              : 1)
                  .sum())
          .isEqualTo(70);
    }
  }

  @Test
  void aGroupOpensIntoItsFiles() {
    FileMap closed = map("a.wide");
    Spot.Group group =
        (Spot.Group)
            tiles(closed.frame(Playhead.at(0), Viewport.of(220, 110))).getFirst().touch().target();
    Frame open = last(new FileMap(closed.history(), Optional.empty(), group.region(), ""));
    assertThat(tiles(open))
        .extracting(FileMapTest::entry)
        .containsExactlyInAnyOrderElementsOf(group.files());
    assertThat(open.words()).contains("‹ Back", group.files().size() + " new");
  }

  @Test
  void whatIsEmptyExpiredOrMissingIsSaid() throws IOException {
    sql("CREATE TABLE a.bad (id int)");
    assertThat(last(map("a.bad")).words().getFirst()).startsWith("This table has no files yet.");
    sql("INSERT INTO a.bad VALUES (1); INSERT INTO a.bad VALUES (2)");
    FileMap stale = map("a.bad");
    last(stale);
    sql("CALL expire_snapshots(table => 'a.bad', older_than => TIMESTAMP '2999-01-01')");
    assertThat(stale.frame(Playhead.at(0), ROOM).note())
        .contains("manifest list of this snapshot is missing");
    Frame orphaned = last(map("a.bad"));
    assertThat(orphaned.note()).startsWith("The snapshot before this one has expired");
    assertThat(tiles(orphaned))
        .extracting(it -> it.look().tone())
        .containsExactly(Tone.SELECTED, Tone.ADDED);
    String lost = loseAFile("a.bad");
    assertThat(last(map("a.bad")).note()).contains(lost + " is missing");
    assertThat(last(map("a.bad")).words()).contains("missing");
    sql("TRUNCATE TABLE a.bad");
    assertThat(last(map("a.bad")).caption()).endsWith("leave the table.");
  }
}
