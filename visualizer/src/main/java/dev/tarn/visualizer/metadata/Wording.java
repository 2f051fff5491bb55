package dev.tarn.visualizer.metadata;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.MetadataFile;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a card says.
 *
 * @param detail a second line, where there is room
 */
record Wording(String title, String detail, String tooltip) {
  private static final Pattern VERSION = Pattern.compile("^v?0*(\\d+)[-.]");

  static Wording catalog(String table) {
    return new Wording(
        table, "", "The table's row in the catalog, which points at one metadata file");
  }

  static Wording of(MetadataFile file, String detail) {
    String name = FileEntry.nameOf(file.path());
    Matcher version = VERSION.matcher(name);
    return new Wording(
        version.find() ? "v" + version.group(1) + ".json" : name, detail, "Metadata file\n" + name);
  }

  /** A new manifest is named for what it changes, and any other for what it holds. */
  static Wording of(List<Manifest> manifests, Fate fate) {
    long added = manifests.stream().mapToLong(it -> it.added().files()).sum();
    long deleted = manifests.stream().mapToLong(it -> it.deleted().files()).sum();
    long live = manifests.stream().mapToLong(it -> it.live().files()).sum();
    String size = Counts.bytes(manifests.stream().mapToLong(Manifest::bytes).sum());
    boolean deletes = manifests.getFirst().holdsDeletes();
    String noun = deletes ? "delete" : "file";
    String holds = Counts.of(live, noun);
    if (fate == Fate.NEW && added > 0 && deleted > 0) {
      holds = "+" + brief(added) + " −" + brief(deleted);
    } else if ((fate == Fate.NEW || live == 0) && added + deleted > 0) {
      holds = (added > 0 ? "+" : "−") + Counts.of(added + deleted, noun);
    }
    String listing = Counts.of(live, deletes ? "delete file" : "data file");
    return manifests.size() == 1
        ? new Wording(
            holds,
            size,
            "Manifest of " + listing + "\n" + FileEntry.nameOf(manifests.getFirst().path()))
        : new Wording(
            Counts.of(manifests.size(), "manifest"),
            holds,
            Counts.of(manifests.size(), "manifest") + " of " + listing + "\nClick to open them");
  }

  static Wording of(FileEntry file) {
    String rows =
        switch (file.kind()) {
          case DATA -> rows(file.rows(), "row");
          case POSITION_DELETES, DELETION_VECTOR -> "−" + rows(file.rows(), "row");
          case EQUALITY_DELETES -> "−" + rows(file.rows(), "key");
        };
    String partition = file.partition().label();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s: %s, %s"
            .formatted(
                file.kind().label(), Counts.of(file.rows(), "row"), Counts.bytes(file.bytes())));
    if (!file.partition().fields().isEmpty()) {
      lines.add(file.partition().toString());
    }
    lines.add(FileEntry.nameOf(file.path()));
    String tooltip = String.join("\n", lines);
    return switch (file.kind()) {
      case DATA ->
          partition.isEmpty()
              ? new Wording(rows, Counts.bytes(file.bytes()), tooltip)
              : new Wording(partition, rows, tooltip);
      case POSITION_DELETES -> new Wording(rows, "by position", tooltip);
      case DELETION_VECTOR -> new Wording(rows, "by vector", tooltip);
      case EQUALITY_DELETES -> new Wording(rows, "by value", tooltip);
    };
  }

  static Wording of(Part.Files group) {
    Manifest.Count count = group.count();
    boolean deletes = group.areDeletes();
    return new Wording(
        rows(count.files(), deletes ? "delete" : "file"),
        (deletes ? "−" : "") + rows(count.rows(), "row"),
        "%s with %s\nClick to open them"
            .formatted(
                Counts.of(count.files(), deletes ? "delete file" : "data file"),
                Counts.of(count.rows(), "row")));
  }

  Wording missing() {
    return new Wording("missing", title, tooltip + "\nIt is not on the disk");
  }

  private static String rows(long count, String noun) {
    return brief(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** At most five characters. */
  private static String brief(long count) {
    if (count < 10_000) {
      return Counts.grouped(count);
    }
    NumberFormat compact =
        NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
    compact.setMaximumFractionDigits(Long.toString(count).length() % 3 == 0 ? 0 : 1);
    return compact.format(count);
  }
}
