package dev.tarn.visualizer.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Viewport;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class LargeGraphTest {
  private static final int MANY = 10_000;
  private static final Viewport ROOM = Viewport.of(400, 700);

  @Test
  void tenThousandCommitsFoldOntoOneScreenAndOpenLevelByLevel() {
    History history = history(MANY, id -> id - 1, List.of(main(MANY)));
    Frame frame = new GraphScene(Sight.of(history, ZoneOffset.UTC)).frame(Playhead.at(0), ROOM);

    assertThat(frame.words()).filteredOn("1,000 more commits"::equals).hasSize(9);
    assertThat(frame.words()).contains("994 more commits", "1,000 appends");

    Set<Row.Key> open = new HashSet<>();
    Row.Fold thousand = folds(new Outline(history, open::contains, new BitSet())).getLast();
    open.add(thousand.key());
    Row.Fold hundred = folds(new Outline(history, open::contains, new BitSet())).getLast();
    assertThat(List.of(thousand.size(), hundred.size())).containsExactly(1_000, 100);
    open.add(hundred.key());
    assertThat(new Outline(history, open::contains, new BitSet()).rows())
        .contains(new Row.Single(hundred.from()), new Row.Single(hundred.to() - 1));
  }

  @Test
  void aFoldOpensAroundThePlayhead() {
    History history = history(MANY, id -> id - 1, List.of(main(MANY)));
    Frame frame =
        new GraphScene(Sight.of(history, ZoneOffset.UTC).at(5_500)).frame(Playhead.at(0), ROOM);

    assertThat(frame.shapes())
        .extracting(Shape::id)
        .contains("dot:5499", "dot:5500", "dot:5501")
        .doesNotContain("dot:5498", "dot:5502");
    assertThat(frame.focus()).contains(frame.shape("chosen").orElseThrow().bounds());
  }

  @Test
  void onlyWhatIsInSightIsBuiltEvenWithThousandsOfBranches() {
    List<TableInfo.Ref> refs = new ArrayList<>(List.of(main(MANY / 2)));
    LongStream.rangeClosed(MANY / 2 + 1, MANY)
        .forEach(id -> refs.add(new TableInfo.Ref("b" + id, true, id)));
    History history = history(MANY, id -> id > MANY / 2 ? id - MANY / 2 : id - 1, refs);
    OptionalLong none = OptionalLong.empty();
    GraphScene scene =
        new GraphScene(
            new Sight(
                history,
                ZoneOffset.UTC,
                "main",
                none,
                none,
                _ -> true,
                Optional.empty(),
                Optional.empty(),
                false));

    for (int top : List.of(0, 220_000, 439_000)) {
      Frame frame = scene.frame(Playhead.at(0), new Viewport(400, 700, new Rect(0, top, 400, 700)));
      assertThat(frame.height()).isGreaterThan(MANY * Grid.ROW);
      assertThat(frame.shapes())
          .hasSizeBetween(100, 300)
          .allMatch(shape -> new Rect(0, top - 150, 400, 1000).contains(shape.bounds()));
    }
  }

  @Test
  void foldsHideNoNameForkOrPinAndLoseNoCommit() {
    Random random = new Random(3);
    for (int round = 0; round < 40; round++) {
      int size = 1 + random.nextInt(1_500);
      History history =
          history(
              size,
              id -> random.nextInt(200) == 0 ? random.nextLong(id) : id - 1,
              List.of(main(size), new TableInfo.Ref("t", false, 1 + random.nextInt(size))));
      BitSet pinned = new BitSet();
      random.ints(5, 0, size).forEach(pinned::set);
      Outline outline = new Outline(history, key -> key.hashCode() % 3 == 0, pinned);

      assertThat(
              outline.rows().stream()
                  .flatMapToInt(
                      row ->
                          switch (row) {
                            case Row.Single(int commit) -> IntStream.of(commit);
                            case Row.Fold fold -> IntStream.range(fold.from(), fold.to());
                            case Row.Expired _ -> IntStream.empty();
                          })
                  .toArray())
          .isEqualTo(IntStream.range(0, size).toArray());
      history.refs().forEach(ref -> pinned.set(history.row(ref.snapshot()).orElseThrow()));
      history.links().stream()
          .filter(link -> history.lane(link.from()) != history.lane(link.to()))
          .forEach(link -> pinned.set(link.to()));
      assertThat(pinned.stream())
          .allMatch(row -> outline.rows().get(outline.place(row)).equals(new Row.Single(row)));
    }
  }

  private static List<Row.Fold> folds(Outline outline) {
    return outline.rows().stream()
        .filter(Row.Fold.class::isInstance)
        .map(Row.Fold.class::cast)
        .toList();
  }

  private static TableInfo.Ref main(long head) {
    return new TableInfo.Ref("main", true, head);
  }

  /** Snapshots are numbered from 1, and a parent of 0 is none. */
  private static History history(int size, LongUnaryOperator parent, List<TableInfo.Ref> refs) {
    List<SnapshotInfo> snapshots =
        LongStream.rangeClosed(1, size)
            .mapToObj(
                id ->
                    new SnapshotInfo(
                        id,
                        LongStream.of(parent.applyAsLong(id)).filter(one -> one > 0).findAny(),
                        Instant.ofEpochSecond(id),
                        "append",
                        Map.of("added-records", "1")))
            .toList();
    OptionalLong head = OptionalLong.of(refs.getFirst().snapshot());
    return History.of(
        new TableInfo(
            new TableName("big", "t"),
            2,
            List.of(),
            List.of(),
            Map.of(),
            snapshots,
            head,
            refs,
            List.of()),
        List.of());
  }
}
