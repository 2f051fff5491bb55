package dev.tarn.visualizer.graph;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.history.Captions;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws the tables that each commit of a lake changed, joined by a bar. Each table has a column
 * while there is room for that; otherwise a commit's tables stand side by side.
 */
final class Chips {
  private static final double MARGIN = 28;
  private static final double GAP = 18;
  private static final double HEIGHT = 22;
  private static final double NARROWEST = 80;
  static final double WIDEST = 124;

  private final Layout layout;
  private final Grid grid;
  private final List<TableName> tables;
  private final boolean hasColumns;
  private final boolean sharesNamespace;
  private final int slots;
  private final double left;
  private final double pitch;

  Chips(Layout layout, Grid grid) {
    this.layout = layout;
    this.grid = grid;
    tables = layout.history().tables().stream().map(TableInfo::name).sorted().toList();
    sharesNamespace = tables.stream().map(TableName::namespace).distinct().count() == 1;
    left = Math.round(grid.wordsRight() + MARGIN);
    double room = grid.right() - left + GAP;
    hasColumns = tables.size() * NARROWEST <= room;
    slots = Math.max(1, hasColumns ? tables.size() : (int) (room / WIDEST));
    pitch = Math.floor(Math.min(WIDEST, room / slots));
  }

  List<Shape> shapes() {
    List<Shape> shapes = new ArrayList<>();
    for (int slot = 0; hasColumns && slot < tables.size(); slot++) {
      double x = chip(slot, 0).centre().x() + 0.5;
      Point top = new Point(x, grid.y(grid.first()) - Grid.ROW / 2);
      Point bottom = new Point(x, grid.y(grid.last()) + Grid.ROW / 2);
      shapes.add(Shape.line("column:" + tables.get(slot), top, bottom).tone(Tone.FAINT).stroke(1));
    }
    for (int place = grid.first(); place <= grid.last(); place++) {
      if (layout.rows().get(place) instanceof Row.Single(int row)) {
        addRow(row, place, shapes);
      }
    }
    return shapes;
  }

  private void addRow(int row, int place, List<Shape> shapes) {
    Commit commit = layout.commit(row);
    List<TableName> changed = commit.tables().stream().sorted().toList();
    List<Shape> chips = new ArrayList<>();
    for (int i = 0; i < Math.min(slots, changed.size()); i++) {
      TableName table = changed.get(i);
      Rect bounds = chip(hasColumns ? Math.max(0, tables.indexOf(table)) : i, place);
      Shape chip = Shape.box("table:" + commit.id() + ":" + table, bounds).tone(layout.tone(row));
      if (i == slots - 1 && changed.size() > slots) {
        List<TableName> rest = changed.subList(i, changed.size());
        chips.add(
            chip.label("+" + rest.size() + " tables")
                .tooltip(rest.stream().limit(30).map(TableName::toString).collect(joining("\n"))));
      } else {
        chips.add(describe(chip, commit, table));
      }
    }
    for (int i = 1; i < chips.size(); i++) {
      Point from = new Point(chips.get(i - 1).bounds().right(), grid.y(place));
      Point to = new Point(chips.get(i).bounds().x(), grid.y(place));
      shapes.add(
          Shape.line("span:" + commit.id() + ":" + i, from, to)
              .tone(layout.tone(row))
              .stroke(3)
              .opacity(layout.wordsOpacity(row)));
    }
    for (Shape chip : chips) {
      shapes.add(
          Shape.box("under-" + chip.id(), chip.bounds()).fill(Fill.SOLID).tone(Tone.BACKGROUND));
      shapes.add(
          chip.dashed(chip.look().dashed() || layout.isTentative(row))
              .opacity(layout.wordsOpacity(row)));
    }
  }

  private Shape describe(Shape chip, Commit commit, TableName table) {
    Commit.Part part =
        commit.parts().stream().filter(one -> one.table().equals(table)).findFirst().orElseThrow();
    boolean isShort = sharesNamespace || Font.SMALL.width(table.toString()) > pitch - GAP - 8;
    return (part.standing().isLoose() || layout.isDropped(part)
            ? chip.tone(Tone.MUTED).dashed()
            : chip)
        .label(isShort ? table.name() : table.toString())
        .tooltip(table + "\n" + Captions.withNote(part))
        .target(new Pick.OfPart(part));
  }

  private Rect chip(int slot, int place) {
    return new Rect(left + slot * pitch, grid.y(place) - HEIGHT / 2, pitch - GAP, HEIGHT);
  }
}
