package dev.tarn.visualizer.planning;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.ScanPlan;
import dev.tarn.engine.table.ScanPlan.Listed;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.metadata.Reading;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The manifests, each with its files and the reason for what is skipped. Many become groups. */
record ManifestRows(
    ScanPlan plan, Reasons reasons, Reading reading, long snapshot, int beat, String selected) {
  private static final double LEAST_HEIGHT = 39;
  private static final double MOST_HEIGHT = 58;
  private static final double PITCH = 16;
  private static final double LINE = 17;
  private static final int LEAST_LINES = 6;
  private static final int MOST_LINES = 60;
  private static final Font TINY = Font.SMALL.sized(10.5);

  private record Row(String id, String title, List<Listed> manifests) {
    boolean isOpened() {
      return manifests.getFirst().skip().isEmpty();
    }

    /** With a line for each file up to so many, if it is opened. */
    double heightInDetail(int lines) {
      return isOpened()
          ? 28 + LINE * Math.min(lines, manifests.stream().mapToLong(it -> it.files().size()).sum())
          : 52;
    }

    Shape heading(double x, double y) {
      return Shape.text(id + ":title", x, y, title, Font.HEADING)
          .tone(isOpened() ? Tone.TEXT : Tone.MUTED);
    }
  }

  List<Shape> shapes(Rect room) {
    List<Row> rows = rows((int) Math.max(2, (room.height() + 3) / LEAST_HEIGHT));
    double height =
        Math.floor(Math.clamp((room.height() + 3) / rows.size(), LEAST_HEIGHT - 4, MOST_HEIGHT));
    double indent =
        16 + rows.stream().mapToDouble(row -> Font.HEADING.width(row.title)).max().orElse(0);
    int lines =
        IntStream.rangeClosed(LEAST_LINES, MOST_LINES)
            .filter(
                most ->
                    rows.stream().mapToDouble(row -> row.heightInDetail(most)).sum()
                        <= room.height() + 3)
            .max()
            .orElse(0);
    boolean inDetail = lines > 0;
    List<Shape> shapes = new ArrayList<>();
    double y = room.y();
    for (Row row : rows) {
      double own = inDetail ? row.heightInDetail(lines) : height;
      Rect place = new Rect(room.x(), y, room.width(), own - 3);
      List<Judged> files = Judged.all(row.manifests);
      shapes.addAll(panel(row, files, place));
      shapes.addAll(
          inDetail && row.isOpened()
              ? lines(row, files, place, lines)
              : summary(row, files, place, indent));
      y += own;
    }
    return shapes;
  }

  private List<Row> rows(int most) {
    List<Listed> all = plan.manifests();
    if (all.size() <= most) {
      return all.stream().map(listed -> row(List.of(listed))).toList();
    }
    List<Listed> skipped = all.stream().filter(it -> it.skip().isPresent()).toList();
    List<Listed> opened = all.stream().filter(it -> it.skip().isEmpty()).toList();
    List<Row> rows = new ArrayList<>();
    if (!skipped.isEmpty()) {
      rows.add(row(skipped));
    }
    int count = Math.min(opened.size(), most - rows.size());
    for (int i = 0; i < count; i++) {
      rows.add(row(opened.subList(i * opened.size() / count, (i + 1) * opened.size() / count)));
    }
    return rows;
  }

  private Row row(List<Listed> manifests) {
    Manifest first = manifests.getFirst().manifest();
    int number = 1 + plan.manifests().stream().map(Listed::manifest).toList().indexOf(first);
    String name = (first.holdsDeletes() ? "deletes " : "manifest ") + Counts.grouped(number);
    return new Row(
        "manifest:" + first.path(),
        manifests.size() == 1 ? name : Counts.of(manifests.size(), "manifest"),
        manifests);
  }

  private List<Shape> panel(Row row, List<Judged> files, Rect place) {
    return List.of(
        Shape.box(row.id, place)
            .tone(Tone.PANEL)
            .fill(Fill.SOLID)
            .opacity(row.isOpened() ? 1 : 0.4)
            .tooltip(
                row.title + ": " + Judged.amount(files).describe("file") + "\n" + why(row, files))
            .target(new Judged.Group("Files of " + row.title, files)),
        Shape.box(row.id + ":border", place)
            .tone(Tone.FAINT)
            .fill(Fill.OUTLINE)
            .dashed(!row.isOpened()));
  }

  /** Files that are read come first, if not all fit. */
  private List<Shape> lines(Row row, List<Judged> files, Rect place, int most) {
    List<Shape> shapes = new ArrayList<>(List.of(row.heading(place.x() + 8, place.y() + 12)));
    double y = place.y() + 22;
    List<Judged> shown = files;
    if (files.size() > most) {
      shown = files.stream().sorted(Comparator.comparing(Judged::outcome)).limit(most - 1).toList();
      String more = "and " + Counts.grouped(files.size() - shown.size()) + " more";
      shapes.add(
          Shape.text(row.id + ":more", place.x() + 27, y + shown.size() * LINE + 6.5, more, TINY)
              .tone(Tone.SELECTED));
    }
    for (Judged file : shown) {
      Shape box = file(file, new Rect(place.x() + 8, y, 13, 13));
      boolean isRead = file.outcome().at(beat) == Outcome.READ;
      String words = isRead ? "Read " + size(file.file()) : reasons.of(file);
      shapes.add(box);
      shapes.add(
          Shape.text(
                  box.id() + ":why",
                  place.x() + 27,
                  y + 6.5,
                  TINY.elide(words, place.width() - 35),
                  TINY)
              .tone(isRead ? Tone.TEXT : Tone.MUTED)
              .tooltip(box.touch().tooltip()));
      y += LINE;
    }
    return shapes;
  }

  private static String size(FileEntry file) {
    return Counts.of(file.rows(), file.isData() ? "row" : "delete")
        + " · "
        + Counts.bytes(file.bytes());
  }

  private List<Shape> summary(Row row, List<Judged> files, Rect place, double indent) {
    List<String> lines =
        TINY.wrap(why(row, files), place.width() - 16, place.height() >= 48 ? 2 : 1);
    double y = place.centre().y() - 7 * lines.size();
    List<Shape> shapes = new ArrayList<>(List.of(row.heading(place.x() + 8, y)));
    for (int i = 0; i < lines.size(); i++) {
      shapes.add(
          Shape.text(row.id + ":why:" + i, place.x() + 8, y + 16 + 13 * i, lines.get(i), TINY)
              .tone(Tone.MUTED));
    }
    Rect strip = new Rect(place.x() + indent, y - 7, Math.max(24, place.width() - indent - 8), 14);
    if (files.size() * PITCH > strip.width()) {
      shapes.addAll(Savings.bar(row.id, Judged.byOutcome(files, beat), List::size, strip));
      return shapes;
    }
    for (int i = 0; i < files.size(); i++) {
      shapes.add(
          file(
              files.get(i),
              new Rect(Math.round(strip.x() + i * PITCH), Math.round(strip.y()), 13, 13)));
    }
    return shapes;
  }

  private Shape file(Judged file, Rect place) {
    Part.OneFile part = file.part(snapshot);
    Shape box =
        file.outcome()
            .at(beat)
            .dress(Shape.box(part.id(), place))
            .radius(file.file().isData() ? 3 : 7);
    if (reading.isMissing(file.file().path())) {
      box = box.tone(Tone.REMOVED).fill(Fill.HOLLOW).dashed();
    }
    return (part.id().equals(selected) ? box.fill(Fill.HOLLOW).stroke(3) : box)
        .tooltip(tooltip(file, reasons))
        .target(part);
  }

  static String tooltip(Judged file, Reasons reasons) {
    FileEntry entry = file.file();
    String why = reasons.of(file);
    return FileEntry.nameOf(entry.path())
        + "\n"
        + size(entry)
        + " · "
        + file.words()
        + (why.isEmpty() ? "" : "\n" + why);
  }

  private String why(Row row, List<Judged> files) {
    if (!row.isOpened()) {
      return (row.manifests.size() == 1 ? "Not opened: " : "Not opened. In one, ")
          + reasons.of(row.manifests.getLast());
    }
    List<Judged> skipped =
        files.stream().filter(it -> it.outcome().at(beat) != Outcome.READ).toList();
    if (skipped.isEmpty()) {
      String ranges = row.manifests.size() == 1 ? reasons.of(row.manifests.getFirst()) : "";
      return Judged.amount(files).describe("file")
          + " to read"
          + (ranges.isEmpty() ? "" : "; " + ranges);
    }
    Judged example =
        skipped.stream()
            .filter(it -> it.outcome() == Outcome.BOUNDS)
            .findFirst()
            .orElse(skipped.getFirst());
    return Counts.grouped(skipped.size())
        + (skipped.size() == 1 ? " skipped: " : " skipped. In one, ")
        + reasons.of(example);
  }
}
