package dev.tarn.app.ide.grid;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.engine.travel.TracedRow;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/**
 * What stands beside the rows: their numbers or signs, their commits, and the tints behind them.
 */
final class Margin {
  private static final double SIGN_WIDTH = 32;
  private static final double COMMIT_WIDTH = 340;

  private final Recycler<Integer, Label> numbers;
  private final Recycler<Integer, Label> links;
  private final Recycler<Integer, Region> tints;
  private final Label title = Parts.label("", "margin-title", "strong");
  private Optional<Commits> commits = Optional.empty();
  private List<TracedRow> rows = List.of();

  /** Numbers and commits go into {@code side}, and tints into {@code behind}. */
  Margin(Pane side, Pane behind) {
    numbers = new Recycler<>(side, () -> Parts.label("", "row-number"));
    links = new Recycler<>(side, () -> Parts.label("", "row-commit"));
    tints = new Recycler<>(behind, () -> Parts.styled(new Region(), "row-line"));
    title.setManaged(false);
    title.setVisible(false);
  }

  Label title() {
    return title;
  }

  void show(List<TracedRow> next) {
    rows = next;
  }

  void setCommits(Optional<Commits> next) {
    commits = next;
    title.setVisible(next.isPresent());
    title.setText(next.map(Commits::title).orElse(""));
  }

  double width() {
    return numberWidth() + (commits.isPresent() ? COMMIT_WIDTH : 0);
  }

  boolean isLater(int row) {
    return commits.filter(known -> known.isLater(rows.get(row))).isPresent();
  }

  /** Draws some rows, of which the first of all would start at {@code top}. */
  void draw(List<Integer> lines, double top, double fullWidth) {
    title.resizeRelocate(numberWidth(), 0, COMMIT_WIDTH, Grid.HEADER_HEIGHT);
    tints.show(lines, (row, tint) -> place(tint, row, 0, fullWidth, top));
    numbers.show(
        lines,
        (row, label) -> {
          TracedRow.Fate fate = rows.get(row).fate();
          label.setText(fate == TracedRow.Fate.KEPT ? Integer.toString(row + 1) : fate.sign());
          label.setAccessibleText(fate == TracedRow.Fate.KEPT ? null : style(fate));
          place(label, row, 0, numberWidth(), top);
        });
    links.show(
        commits.isPresent() ? lines : List.of(),
        (row, label) -> {
          Commits known = commits.orElseThrow();
          TracedRow traced = rows.get(row);
          label.setText(known.words(traced));
          label.setDisable(traced.snapshot().isEmpty());
          label.setOnMouseEntered(_ -> WholeText.offer(label, label.getText()));
          label.setOnMouseClicked(
              click -> {
                if (click.getButton() == MouseButton.PRIMARY) {
                  open(row);
                }
              });
          place(label, row, numberWidth(), COMMIT_WIDTH, top);
        });
  }

  boolean hasCommit(int row) {
    return commits.isPresent() && rows.get(row).snapshot().isPresent();
  }

  /** Goes to a row's commit, if it has one. */
  void open(int row) {
    commits.ifPresent(known -> rows.get(row).snapshot().ifPresent(known::open));
  }

  private double numberWidth() {
    return Math.max(SIGN_WIDTH, 22 + 7 * Integer.toString(rows.size()).length());
  }

  private void place(Region node, int row, double x, double width, double top) {
    for (TracedRow.Fate fate : TracedRow.Fate.values()) {
      node.pseudoClassStateChanged(
          PseudoClass.getPseudoClass(style(fate)), rows.get(row).fate() == fate);
    }
    node.pseudoClassStateChanged(Grid.LATER, isLater(row));
    node.applyCss();
    node.resizeRelocate(x, top + row * Grid.ROW_HEIGHT, width, Grid.ROW_HEIGHT);
  }

  private static String style(TracedRow.Fate fate) {
    return fate.name().toLowerCase(Locale.ROOT);
  }
}
