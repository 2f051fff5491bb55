package dev.tarn.app.ide.grid;

import dev.tarn.app.ide.grid.CellRange.Position;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.travel.TracedRow;
import dev.tarn.engine.travel.TracedRows;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** Draws the cells that are in sight, under fixed headers and beside fixed row numbers. */
final class Grid extends Region {
  static final PseudoClass NUMBER = PseudoClass.getPseudoClass("number");
  static final PseudoClass LATER = PseudoClass.getPseudoClass("later");
  static final double ROW_HEIGHT = 26;
  static final double HEADER_HEIGHT = 44;

  private static final Rows NONE = new Rows(List.of(), List.of(), false);
  private static final PseudoClass CHANGED = PseudoClass.getPseudoClass("changed");
  private static final PseudoClass NULL = PseudoClass.getPseudoClass("null");
  private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
  private static final PseudoClass CURSOR = PseudoClass.getPseudoClass("cursor");
  private static final double BAR = 10;
  private static final double SHORTEST_THUMB = 28;
  private static final int ROWS_AHEAD = 20;
  private static final int ROWS_AT_ONCE = 50;

  private final RowsModel model;
  private final ColumnWidths widths = new ColumnWidths();
  private final Pane body = layer();
  private final Pane top = layer();
  private final Pane side = layer();
  private final Pane ruling = layer();
  private final Region underHeaders = Parts.styled(new Region(), "row-line");
  private final Margin margin = new Margin(side, ruling);
  private final ScrollBar across = new ScrollBar();
  private final ScrollBar down = new ScrollBar();
  private final Recycler<Position, Label> cells = new Recycler<>(body, Grid::cell);
  private final Recycler<Integer, ColumnHeader> headers;
  private Rows rows = NONE;
  private List<TracedRow> traces = List.of();
  private boolean waiting;
  private String coloured = "";
  private List<String> colours = List.of();
  private Optional<RowRequest.Sort> sort = Optional.empty();
  private Optional<CellRange> selection = Optional.empty();

  Grid(RowsModel model) {
    this.model = model;
    headers =
        new Recycler<>(top, () -> new ColumnHeader(widths, model::sortBy, this::requestLayout));
    getStyleClass().add("grid");
    top.getStyleClass().add("headers");
    setFocusTraversable(true);
    setAccessibleText("Rows");
    down.setOrientation(Orientation.VERTICAL);
    getChildren().addAll(ruling, underHeaders, body, side, top, margin.title(), across, down);
    across.valueProperty().subscribe(this::requestLayout);
    down.valueProperty().subscribe(this::scrolled);
    setOnScroll(
        scroll -> {
          scrollTo(across, across.getValue() - scroll.getDeltaX());
          scrollTo(down, down.getValue() - scroll.getDeltaY());
          scroll.consume();
        });
  }

  /** Shows rows. The view stays where it is unless their columns or their order have changed. */
  void show(TracedRows traced, Optional<RowRequest.Sort> order) {
    Rows next = traced.plain();
    if (!next.columns().equals(rows.columns()) || !order.equals(sort)) {
      down.setValue(0);
      selection = Optional.empty();
    }
    if (next.columns().isEmpty()) {
      across.setValue(0);
    }
    selection = selection.filter(range -> range.bottom() < next.values().size());
    rows = next;
    sort = order;
    traces = traced.rows();
    margin.show(traces);
    widths.fit(new Rows(next.columns(), traces.stream().map(TracedRow::withOld).toList(), false));
    setWaiting(false);
  }

  /** Takes the rows out of sight, but keeps the headers and the place for those that follow. */
  void setWaiting(boolean next) {
    waiting = next;
    selection = selection.filter(_ -> !waiting);
    List.of(body, side, ruling).forEach(layer -> layer.setVisible(!waiting));
    requestLayout();
  }

  void colour(String column, List<String> values) {
    coloured = column;
    colours = values;
  }

  Margin margin() {
    return margin;
  }

  Rows rows() {
    return waiting ? NONE : rows;
  }

  /** How many rows it takes to fill the view where it is, and a little more. */
  int rowsNeeded() {
    int last = (int) (down.getValue() / ROW_HEIGHT) + rowsInSight();
    return Math.ceilDiv(last + ROWS_AHEAD + 1, ROWS_AT_ONCE) * ROWS_AT_ONCE;
  }

  Optional<CellRange> selection() {
    return selection;
  }

  void select(CellRange range) {
    selection = Optional.of(range);
    requestLayout();
  }

  /** The cell at a point of this grid: row -1 among the headers, column -1 among the numbers. */
  Position at(double x, double y) {
    double left = side.getWidth();
    return new Position(
        y < HEADER_HEIGHT ? -1 : (int) ((y - HEADER_HEIGHT + down.getValue()) / ROW_HEIGHT),
        x < left ? -1 : widths.at(x - left + across.getValue()));
  }

  int rowsInSight() {
    return Math.max(1, (int) (body.getHeight() / ROW_HEIGHT));
  }

  void scrollTo(Position cell) {
    reveal(down, cell.row() * ROW_HEIGHT, ROW_HEIGHT, body.getHeight());
    reveal(across, widths.start(cell.column()), widths.width(cell.column()), body.getWidth());
  }

  @Override
  protected void layoutChildren() {
    double left = margin.width();
    double tall = rows.values().size() * ROW_HEIGHT;
    double width = Math.max(0, getWidth() - left - BAR);
    double height = Math.max(0, getHeight() - HEADER_HEIGHT - (widths.total() > width ? BAR : 0));
    top.resizeRelocate(left, 0, width, HEADER_HEIGHT);
    side.resizeRelocate(0, HEADER_HEIGHT, left, height);
    body.resizeRelocate(left, HEADER_HEIGHT, width, height);
    ruling.resizeRelocate(0, HEADER_HEIGHT, getWidth(), height);
    underHeaders.resizeRelocate(0, HEADER_HEIGHT - 1, getWidth(), 1);
    across.resizeRelocate(left, HEADER_HEIGHT + height, width, BAR);
    down.resizeRelocate(left + width, HEADER_HEIGHT, BAR, height);
    measure(across, widths.total(), width);
    measure(down, tall, height);
    draw(snapPositionX(across.getValue()), snapPositionY(down.getValue()), width, height);
  }

  private void draw(double x, double y, double width, double height) {
    List<Integer> columns =
        between(widths.at(x), Math.min(rows.columns().size(), widths.at(x + width) + 1));
    List<Integer> lines =
        between(
            (int) (y / ROW_HEIGHT),
            Math.min(rows.values().size(), (int) ((y + height) / ROW_HEIGHT) + 1));
    headers.show(
        columns,
        (column, header) -> {
          header.show(column, rows.columns().get(column), sort);
          header.resizeRelocate(widths.start(column) - x, 0, widths.width(column), HEADER_HEIGHT);
        });
    margin.draw(lines, -y, getWidth());
    cells.show(
        lines.stream()
            .flatMap(row -> columns.stream().map(column -> new Position(row, column)))
            .toList(),
        (cell, label) -> {
          fill(label, cell);
          label.resizeRelocate(
              widths.start(cell.column()) - x,
              cell.row() * ROW_HEIGHT - y,
              widths.width(cell.column()),
              ROW_HEIGHT);
        });
  }

  private void fill(Label label, Position cell) {
    String value = rows.values().get(cell.row()).get(cell.column());
    TracedRow trace = traces.get(cell.row());
    boolean changed = trace.isChanged(cell.column());
    label.setText((changed ? TracedRow.ARROW : "") + CellText.line(value));
    label.setUserData(changed ? trace.withOld().get(cell.column()) : value);
    label.setGraphic(changed ? old(label, trace.before().get(cell.column()), cell) : null);
    label.pseudoClassStateChanged(CHANGED, changed);
    for (String colour : colours) {
      label.pseudoClassStateChanged(
          PseudoClass.getPseudoClass(colour),
          colour.equals(value) && rows.columns().get(cell.column()).name().equals(coloured));
    }
    label.pseudoClassStateChanged(LATER, margin.isLater(cell.row()));
    label.pseudoClassStateChanged(NULL, value == null && !changed);
    label.pseudoClassStateChanged(NUMBER, rows.columns().get(cell.column()).type().isNumber());
    label.pseudoClassStateChanged(
        SELECTED, selection.filter(range -> range.contains(cell)).isPresent());
    label.pseudoClassStateChanged(
        CURSOR, selection.filter(range -> range.cursor().equals(cell)).isPresent());
    // A reused cell must not be drawn for a frame with the styles of its former value.
    label.applyCss();
  }

  /** A cell's value before its update, which leaves the new one at least half of the room. */
  private Label old(Label label, @Nullable String value, Position cell) {
    Label old = label.getGraphic() instanceof Label kept ? kept : Parts.label("", "old-value");
    old.setText(CellText.line(value));
    double room = widths.width(cell.column()) - ColumnWidths.PADDING;
    double beside = CellText.letters(label.getText()) * ColumnWidths.LETTER;
    old.setMaxWidth(Math.max(room / 2, room - beside + 2));
    return old;
  }

  private void scrolled() {
    requestLayout();
    if (down.getValue() > 0 && down.getValue() >= down.getMax() - ROWS_AHEAD * ROW_HEIGHT) {
      model.loadMore();
    }
  }

  private static List<Integer> between(int first, int end) {
    return IntStream.range(first, end).boxed().toList();
  }

  private static void measure(ScrollBar bar, double content, double view) {
    double hidden = Math.max(0, content - view);
    bar.setVisible(hidden > 0);
    bar.setMax(hidden);
    bar.setVisibleAmount(
        hidden * Math.max(view / Math.max(1, content), SHORTEST_THUMB / Math.max(1, view)));
    bar.setUnitIncrement(ROW_HEIGHT);
    bar.setBlockIncrement(view);
    scrollTo(bar, bar.getValue());
  }

  private static void reveal(ScrollBar bar, double start, double size, double view) {
    scrollTo(bar, Math.min(start, Math.max(bar.getValue(), start + size - view)));
  }

  private static void scrollTo(ScrollBar bar, double value) {
    bar.setValue(Math.clamp(value, 0, bar.getMax()));
  }

  private static Pane layer() {
    Pane layer = new Pane();
    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(layer.widthProperty());
    clip.heightProperty().bind(layer.heightProperty());
    layer.setClip(clip);
    layer.setManaged(false);
    return layer;
  }

  private static Label cell() {
    Label label = Parts.label("", "grid-cell");
    label.setOnMouseEntered(_ -> WholeText.offer(label, (String) label.getUserData()));
    return label;
  }
}
