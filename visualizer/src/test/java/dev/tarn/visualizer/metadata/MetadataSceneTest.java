package dev.tarn.visualizer.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.scene.Form;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetadataSceneTest {
  private static final Viewport ROOM = Viewport.of(1000, 480);
  private static Workspace workspace;

  @BeforeAll
  static void writeTables(@TempDir Path folder) {
    workspace = Workspace.open(Project.create(folder), NodeTypes.installed());
    sql(
        """
        CREATE TABLE shop.orders (id int, day date) PARTITIONED BY (day)
          TBLPROPERTIES ('write.delete.mode' = 'copy-on-write');
        INSERT INTO shop.orders VALUES (1, '2026-03-01'), (2, '2026-03-01'), (3, '2026-03-02');
        INSERT INTO shop.orders VALUES (4, '2026-03-03'), (5, '2026-03-03');
        UPDATE shop.orders SET id = 40 WHERE id = 4;
        DELETE FROM shop.orders WHERE id = 1;
        CREATE TABLE shop.wide (id int) PARTITIONED BY (id);
        INSERT INTO shop.wide FROM range(60);
        INSERT INTO shop.wide VALUES (1); INSERT INTO shop.wide VALUES (2)\
        """);
  }

  @AfterAll
  static void close() {
    workspace.close();
  }

  private static void sql(String script) {
    workspace.sql(script, (result, _) -> result.discard(), new Cancellation());
  }

  private static MetadataScene scene(String table) {
    TableName name = TableName.parse(table);
    TableInfo info = workspace.lake().view().describe(name).orElseThrow();
    return new MetadataScene(
        workspace.lake().inspect(workspace.lake().view(), name), info.line(info.currentSnapshot()));
  }

  private static Frame beat(String table, int step, int beat) {
    return scene(table).frame(Playhead.at(step, beat, 5), ROOM);
  }

  private static List<Shape> cards(Frame frame) {
    return frame.shapes().stream()
        .filter(it -> it.touch().target() instanceof Part part && part.id().equals(it.id()))
        .toList();
  }

  /** The titles of the cards in a tone, from the top left. */
  private static List<String> titles(Frame frame, Tone tone) {
    return cards(frame).stream()
        .filter(card -> card.look().tone() == tone)
        .sorted(
            Comparator.comparingDouble((Shape card) -> card.bounds().y())
                .thenComparingDouble(card -> card.bounds().x()))
        .map(card -> title(frame, card))
        .toList();
  }

  private static String title(Frame frame, Shape card) {
    return frame.shape(card.id() + ":title").orElseThrow().words();
  }

  /** The title of the card at which a line ends. */
  private static String end(Frame frame, Shape line) {
    Point end = ((Form.Path) line.form()).points().getLast();
    return cards(frame).stream()
        .filter(card -> card.bounds().grown(9).contains(end))
        .map(card -> title(frame, card))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aCommitWritesFromTheFilesUpAndOnlyThenSwapsThePointer() {
    List<Frame> beats = IntStream.range(0, 5).mapToObj(i -> beat("shop.orders", 1, i)).toList();
    assertThat(beats)
        .extracting(frame -> titles(frame, Tone.STAGED))
        .containsExactly(
            List.of("2026-03-03"),
            List.of("+1 file", "2026-03-03"),
            List.of("snapshot 2", "+1 file", "2026-03-03"),
            List.of("v2.json", "snapshot 2", "+1 file", "2026-03-03"),
            List.of());
    assertThat(beats)
        .extracting(frame -> end(frame, frame.shape("pointer").orElseThrow()))
        .containsExactly("v1.json", "v1.json", "v1.json", "v1.json", "v2.json");
    assertThat(beats)
        .extracting(Frame::caption)
        .containsExactly(
            "First the commit writes 1 data file, which no reader can see yet.",
            "1 new manifest lists 1 file as added.",
            "The snapshot's manifest list names 1 new manifest and reuses 1 unchanged.",
            "A new metadata file adds the snapshot, but the catalog still points at the old one.",
            "Appended 2 rows: the catalog's pointer swaps, and 2 older files are reused"
                + " untouched.");
    Frame done = beats.getLast();
    assertThat(titles(done, Tone.ADDED)).isEqualTo(titles(beats.get(3), Tone.STAGED));
    assertThat(titles(done, Tone.SELECTED))
        .containsExactly("shop.orders", "2 files", "2026-03-01", "2026-03-02");
    assertThat(titles(done, Tone.MUTED)).containsExactly("v1.json", "snapshot 1");
    assertThat(done.note()).isEmpty();
  }

  @Test
  void whatACommitWroteKeepsItsIdentityWhenTheNextReusesIt() {
    List<String> next = cards(beat("shop.orders", 1, 0)).stream().map(Shape::id).toList();
    assertThat(cards(beat("shop.orders", 0, 4)))
        .filteredOn(card -> card.look().tone() == Tone.ADDED)
        .hasSize(5)
        .allSatisfy(card -> assertThat(next).contains(card.id()));
  }

  @Test
  void aDeleteFilePointsAtTheFileThatItHidesRowsOf() {
    Frame frame = beat("shop.orders", 2, 4);
    assertThat(titles(frame, Tone.ADDED)).contains("+1 delete", "−1 row");
    assertThat(frame.shapes())
        .filteredOn(shape -> shape.id().startsWith("hides:"))
        .extracting(arc -> end(frame, arc))
        .containsExactly("2026-03-03");
    assertThat(frame.caption()).endsWith("the deletes hide rows without rewriting a file.");
  }

  @Test
  void aRewrittenFileIsCurrentUntilTheSwapAndThenRemoved() {
    assertThat(titles(beat("shop.orders", 3, 3), Tone.REMOVED)).isEmpty();
    Frame frame = beat("shop.orders", 3, 4);
    assertThat(titles(frame, Tone.REMOVED)).containsExactly("2026-03-01");
    assertThat(titles(frame, Tone.MUTED)).contains("2 files");
    assertThat(frame.caption()).endsWith("1 file stays only for older snapshots.");
  }

  @Test
  void atAnySizeCardsAreApartInsideThePictureAndAccountForEveryFile() {
    for (String table : List.of("shop.orders", "shop.wide")) {
      MetadataScene scene = scene(table);
      for (int step = 0; step < scene.steps(); step++) {
        for (int width = 240; width < 2000; width += 170) {
          Viewport viewport = Viewport.of(width, width / 3.0);
          Frame frame = scene.frame(Playhead.at(step), viewport);
          List<Rect> places = cards(frame).stream().map(Shape::bounds).toList();
          for (Rect place : places) {
            assertThat(frame.extent(viewport).contains(place)).isTrue();
            assertThat(places).filteredOn(place::touches).hasSize(1);
          }
          long files =
              cards(frame).stream()
                  .filter(card -> card.look().tone() != Tone.REMOVED)
                  .map(card -> card.touch().target())
                  .mapToLong(
                      it ->
                          it instanceof Part.Files group
                              ? group.count().files()
                              : it instanceof Part.OneFile ? 1 : 0)
                  .sum();
          assertThat(files).isEqualTo(scene.files().live(scene.line().get(step).id()).size());
        }
      }
    }
  }

  @Test
  void aGroupOpensIntoCardsOfWhichOnlyThoseInSightAreBuilt() {
    MetadataScene closed = scene("shop.wide");
    Part.Files group =
        cards(closed.frame(Playhead.at(0), ROOM)).stream()
            .flatMap(
                card ->
                    Stream.ofNullable(card.touch().target() instanceof Part.Files it ? it : null))
            .findFirst()
            .orElseThrow();
    MetadataScene open = new MetadataScene(closed.files(), closed.line(), "", group.id());
    Frame whole = open.frame(Playhead.at(0), new Viewport(1000, 480, new Rect(0, 0, 1000, 5000)));
    assertThat(cards(whole))
        .filteredOn(it -> it.touch().target() instanceof Part.OneFile)
        .hasSize(60);
    assertThat(whole.words()).contains(group.count().files() + " files, newest first");
    assertThat(cards(open.frame(Playhead.at(0), ROOM))).hasSizeLessThan(20);
  }

  @Test
  void aFileThatIsListedTwiceHasOneCard() {
    sql("CREATE TABLE shop.twice AS SELECT 1 AS id; INSERT INTO shop.twice VALUES (1)");
    MetadataScene scene = scene("shop.twice");
    // Tarn never lists a path twice, as other engines may.
    List<FileEntry> same = scene.files().live(scene.line().getFirst().id());
    TableFiles repeating =
        (TableFiles)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TableFiles.class},
                (_, method, arguments) ->
                    method.getName().equals("entries")
                        ? same
                        : method.invoke(scene.files(), arguments));
    Frame frame = new MetadataScene(repeating, scene.line()).frame(Playhead.at(1), ROOM);
    assertThat(cards(frame)).filteredOn(card -> card.id().startsWith("file:")).hasSize(1);
    assertThat(frame.words()).contains("1 file new", "1 file reused");
  }

  @Test
  void whatExpiredSnapshotsWroteIsNotTakenForNew() {
    MetadataScene whole = scene("shop.wide");
    Frame frame =
        new MetadataScene(whole.files(), List.of(whole.line().getFirst(), whole.line().getLast()))
            .frame(Playhead.at(1), ROOM);
    assertThat(frame.words()).contains("expired", "1 file new", "61 files reused");
  }

  @Test
  void anEmptyTableSaysWhatToDo() {
    sql("CREATE TABLE shop.empty (id int)");
    Frame frame = scene("shop.empty").frame(Playhead.at(0), ROOM);
    assertThat(titles(frame, Tone.SELECTED)).containsExactly("shop.empty", "v0.json");
    assertThat(frame.note()).startsWith("Write rows to this table");
  }

  @Test
  void anExpiredParentAndASnapshotThatExpiresWhileShownAreNoted() {
    sql("CREATE TABLE shop.old AS SELECT 1 AS id; INSERT INTO shop.old VALUES (2)");
    MetadataScene shown = scene("shop.old");
    assertThat(shown.frame(Playhead.at(0), ROOM).note()).isEmpty();
    sql(
        "CALL expire_snapshots(table => 'shop.old', older_than => TIMESTAMP '2999-01-01',"
            + " retain_last => 1)");
    Frame stale = shown.frame(Playhead.at(0), ROOM);
    assertThat(titles(stale, Tone.REMOVED)).containsExactly("missing");
    assertThat(stale.note()).contains("manifest list of this snapshot is missing", "expired");
    assertThat(stale.caption()).isEqualTo("This snapshot's files cannot be listed.");
    Frame fresh = beat("shop.old", 0, 4);
    assertThat(fresh.words()).contains("expired", "1 file reused", "1 file new");
    assertThat(fresh.note()).startsWith("The snapshot before this one has expired");
  }

  @Test
  void aMissingFileOrManifestIsMarkedAndNamed() throws IOException {
    sql("CREATE TABLE shop.lost AS SELECT 1 AS id; INSERT INTO shop.lost VALUES (2)");
    MetadataScene scene = scene("shop.lost");
    long head = scene.line().getLast().id();
    String data = scene.files().entries(scene.files().manifests(head).getFirst()).getFirst().path();
    String manifest = scene.files().manifests(head).getLast().path();
    Files.delete(Path.of(data));
    Files.delete(Path.of(manifest));
    assertThat(beat("shop.lost", 0, 4).note()).startsWith(FileEntry.nameOf(data) + " is missing");
    Frame frame = beat("shop.lost", 1, 4);
    assertThat(titles(frame, Tone.REMOVED)).containsExactly("missing", "missing");
    assertThat(frame.note()).contains(FileEntry.nameOf(manifest) + " is missing");
  }
}
