package dev.tarn.visualizer.graph;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.Origins;
import dev.tarn.visualizer.history.Standing;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Draws each row's backdrop, and its two lines of words. */
record Words(Layout layout, Grid grid, Labels labels) {
  private static final String SEPARATOR = " · ";

  /** A part of a row's lower line. */
  private record Piece(String name, String text, UnaryOperator<Shape> look) {
    static Piece of(String name, String text, Tone tone) {
      return new Piece(name, text, shape -> shape.tone(tone));
    }
  }

  /** What lies behind the lines, and takes the clicks. */
  List<Shape> backdrops() {
    List<Shape> shapes = new ArrayList<>();
    if (layout.compared() >= 0) {
      shapes.add(highlight("compared", layout.compared()).fill(Fill.OUTLINE).dashed());
    }
    if (layout.chosen() >= 0) {
      shapes.add(highlight("chosen", layout.chosen()).fill(Fill.WASH));
    }
    for (int place = grid.first(); place <= grid.last(); place++) {
      Row row = layout.rows().get(place);
      Shape area = Shape.box("row:" + id(row), grid.area(place)).fill(Fill.NONE);
      shapes.add(
          switch (row) {
            case Row.Single(int commit) when layout.isGhost(commit) ->
                area.fill(Fill.OUTLINE).tone(layout.tone(commit)).dashed().opacity(0.6);
            case Row.Single(int commit) ->
                area.tooltip(isElided(commit) ? layout.commit(commit).caption() : "")
                    .target(new Pick.OfCommit(layout.commit(commit)));
            case Row.Fold fold -> area.target(new Pick.OfFold(fold.key()));
            case Row.Expired _ -> area;
          });
    }
    return shapes;
  }

  List<Shape> shapes() {
    List<Shape> shapes = new ArrayList<>();
    for (int place = grid.first(); place <= grid.last(); place++) {
      switch (layout.rows().get(place)) {
        case Row.Single(int row) -> {
          Commit commit = layout.commit(row);
          Tone tone = commit.standing().isLoose() || layout.isLeaving(row) ? Tone.MUTED : Tone.TEXT;
          add(place, row, Piece.of("caption", commit.caption(), tone), pieces(row), shapes);
          if (!layout.isGhost(row)) {
            shapes.add(
                Shape.dot("about:" + commit.id(), grid.dot(row), 10)
                    .fill(Fill.NONE)
                    .tooltip(details(commit))
                    .target(new Pick.OfCommit(commit)));
          }
        }
        case Row.Fold fold ->
            add(
                place,
                fold.from(),
                Piece.of("caption", Counts.of(fold.size(), "more commit"), Tone.MUTED),
                pieces(fold),
                shapes);
        case Row.Expired(int row) -> {
          String parent = "Snapshot " + layout.commit(row).parent().orElseThrow();
          add(
              place,
              -1,
              Piece.of("caption", "Earlier history has expired", Tone.MUTED),
              List.of(Piece.of("note", parent + " is no longer kept", Tone.MUTED)),
              shapes);
        }
      }
    }
    return shapes;
  }

  private boolean isElided(int row) {
    return Font.STRONG.width(layout.commit(row).caption()) > labels.left(row) - grid.wordsLeft();
  }

  private Shape highlight(String id, int row) {
    return Shape.box(id, grid.area(layout.place(row))).tone(Tone.SELECTED);
  }

  private String id(Row row) {
    return switch (row) {
      case Row.Single(int commit) -> Long.toString(layout.commit(commit).id());
      case Row.Fold fold -> "fold:" + layout.commit(fold.to() - 1).id();
      case Row.Expired(int commit) -> "expired:" + layout.commit(commit).id();
    };
  }

  private void add(int place, int row, Piece title, List<Piece> pieces, List<Shape> shapes) {
    String id = ":" + id(layout.rows().get(place));
    double opacity = row < 0 ? 1 : layout.wordsOpacity(row);
    double x = grid.wordsLeft();
    Font font = row >= 0 && layout.isFound(row) ? Font.STRONG : Font.BODY;
    String caption = font.elide(title.text(), labels.left(row) - x);
    shapes.add(
        title
            .look()
            .apply(Shape.text(title.name() + id, x, grid.y(place) + Grid.UPPER, caption, font))
            .opacity(opacity));
    double y = grid.y(place) + Grid.LOWER;
    double gap = Font.SMALL.width(SEPARATOR);
    for (Piece piece : pieces) {
      boolean isFirst = piece.equals(pieces.getFirst());
      String text = Font.SMALL.elide(piece.text(), grid.wordsRight() - x - (isFirst ? 0 : gap));
      if (text.length() < Math.min(4, piece.text().length())) {
        break;
      }
      if (!isFirst) {
        shapes.add(
            Shape.text("before-" + piece.name() + id, x, y, SEPARATOR, Font.SMALL)
                .tone(Tone.MUTED)
                .opacity(opacity));
        x += gap;
      }
      shapes.add(
          piece
              .look()
              .apply(Shape.text(piece.name() + id, x, y, text, Font.SMALL))
              .opacity(opacity));
      x += Font.SMALL.width(text);
    }
  }

  private List<Piece> pieces(int row) {
    Commit commit = layout.commit(row);
    if (layout.isGhost(row)) {
      return List.of(
          Piece.of("note", "would be a new commit on " + commit.branch(), layout.tone(row)));
    }
    List<Piece> pieces = new ArrayList<>();
    fate(row).ifPresent(pieces::add);
    List<String> notes = layout.history().notes(commit);
    if (row == layout.compared()) {
      pieces.add(Piece.of("compared", "compared", Tone.SELECTED));
    }
    if (!notes.isEmpty()) {
      Tone tone =
          switch (commit.standing()) {
            case STAGED -> Tone.STAGED;
            case FAILED -> Tone.REMOVED;
            default -> Tone.MUTED;
          };
      pieces.add(Piece.of("note", String.join(", ", notes), tone));
    }
    pieces.add(Piece.of("time", time(row), Tone.MUTED));
    Optional<String> maker = Origins.maker(commit.snapshot());
    if (maker.isPresent() && commit.snapshot().summary().containsKey(SnapshotInfo.RUN)) {
      pieces.add(
          new Piece(
              "maker",
              maker.get(),
              shape ->
                  shape
                      .tone(Tone.SELECTED)
                      .tooltip("Open this run, and its pipeline as it was")
                      .target(new Pick.OfRun(commit))));
    } else if (maker.isPresent() || commit.parts().size() == 1) {
      pieces.add(Piece.of("maker", maker.orElse(commit.snapshot().operation()), Tone.MUTED));
    }
    if (layout.history().isLake() && !grid.hasTables()) {
      pieces.add(Piece.of("tables", tables(commit), Tone.MUTED));
    }
    return pieces;
  }

  /** What the ghost has in store for a commit. */
  private Optional<Piece> fate(int row) {
    if (layout.isLeaving(row)) {
      boolean onMain = layout.commit(row).standing() == Standing.MAIN;
      return Optional.of(
          Piece.of("fate", onMain ? "would leave main" : "would be on no branch", Tone.REMOVED));
    }
    if (layout.commit(row).parts().stream().anyMatch(layout::isDropped)) {
      return Optional.of(Piece.of("fate", "would leave main in part", Tone.REMOVED));
    }
    return layout.isJoining(row)
        ? Optional.of(Piece.of("fate", "would join main", Tone.ADDED))
        : Optional.empty();
  }

  private List<Piece> pieces(Row.Fold fold) {
    Map<String, Integer> kinds = new TreeMap<>();
    for (int row = fold.from(); row < fold.to(); row++) {
      String operation = layout.commit(row).snapshot().operation();
      String kind =
          switch (operation) {
            case "append", "delete", "overwrite" -> operation;
            case "replace" -> "rewrite";
            default -> "change";
          };
      kinds.merge(kind, 1, Integer::sum);
    }
    List<Piece> pieces = new ArrayList<>(fate(fold.from()).stream().toList());
    pieces.add(Piece.of("time", time(fold.to() - 1) + " – " + time(fold.from()), Tone.MUTED));
    pieces.add(
        Piece.of(
            "kinds",
            kinds.entrySet().stream()
                .map(kind -> Counts.of(kind.getValue(), kind.getKey()))
                .collect(joining(", ")),
            Tone.MUTED));
    return pieces;
  }

  private String time(int row) {
    return Origins.shortTime(
        layout.commit(row).snapshot().committedAt(),
        layout.commit(0).snapshot().committedAt(),
        layout.sight().zone());
  }

  private String details(Commit commit) {
    List<String> lines = new ArrayList<>(List.of(commit.caption()));
    lines.add(layout.history().isLake() ? tables(commit) : "Snapshot " + commit.id());
    lines.add(
        Origins.time(commit.snapshot().committedAt(), layout.sight().zone())
            + " "
            + layout.sight().zone());
    if (!commit.branch().isEmpty()) {
      lines.add("On " + commit.branch());
    }
    commit.source().ifPresent(source -> lines.add("From snapshot " + source.id()));
    Origins.maker(commit.snapshot()).ifPresent(maker -> lines.add("Made by " + maker));
    return String.join("\n", lines);
  }

  private static String tables(Commit commit) {
    return commit.tables().stream().map(TableName::toString).collect(joining(", "));
  }
}
