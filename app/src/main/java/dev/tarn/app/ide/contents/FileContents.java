package dev.tarn.app.ide.contents;

import static dev.tarn.engine.data.DataType.Simple.BIGINT;
import static dev.tarn.engine.data.DataType.Simple.VARCHAR;
import static java.util.stream.Collectors.joining;

import dev.tarn.app.ide.contents.Contents.Grid;
import dev.tarn.app.ide.contents.Contents.Section;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.ColumnStatistics;
import dev.tarn.engine.table.Deletes;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.planning.Judged;
import dev.tarn.visualizer.planning.Reasons;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Says what each part of a table holds, in the words of Iceberg's specification. */
public record FileContents(Workspace workspace, TableFiles files) {
  /** How many items of each list in a metadata file are shown. */
  private static final int MOST_ITEMS = 200;

  private static final Listing<Map.Entry<String, String>> FACTS =
      new Listing<Map.Entry<String, String>>()
          .text("column", Map.Entry::getKey)
          .text("value", Map.Entry::getValue);

  private static final Listing<Manifest> MANIFESTS =
      new Listing<Manifest>()
          .text("content", it -> it.holdsDeletes() ? "deletes" : "data")
          .number("sequence", Manifest::sequence)
          .number("added_files", it -> it.added().files())
          .number("existing_files", it -> it.existing().files())
          .number("deleted_files", it -> it.deleted().files())
          .number("live_rows", it -> it.live().rows())
          .text("partitions", FileContents::ranges)
          .number("bytes", Manifest::bytes)
          .maybe("added_snapshot_id", BIGINT, it -> it.addedBy().stream().boxed().findFirst())
          .text("manifest_path", Manifest::path);

  private static final Listing<FileEntry> ENTRIES =
      new Listing<FileEntry>()
          .text("status", it -> Sql.fold(it.status().name()))
          .text("content", it -> Sql.fold(it.kind().label()))
          .text("partition", it -> it.partition().toString())
          .number("record_count", FileEntry::rows)
          .number("bytes", FileEntry::bytes)
          .number("sequence", FileEntry::sequence)
          .number("snapshot_id", FileEntry::snapshot)
          .text("file_path", FileEntry::path)
          .maybe("referenced_data_file", VARCHAR, FileEntry::dataFile);

  private static final Listing<ColumnStatistics> STATISTICS =
      new Listing<ColumnStatistics>()
          .text("column", ColumnStatistics::column)
          .maybe("lower_bound", VARCHAR, it -> it.lower().map(ColumnStatistics.Bound::text))
          .maybe("upper_bound", VARCHAR, it -> it.upper().map(ColumnStatistics.Bound::text))
          .maybe("values", BIGINT, ColumnStatistics::values)
          .maybe("nulls", BIGINT, ColumnStatistics::nulls)
          .maybe("nans", BIGINT, ColumnStatistics::nans)
          .maybe("bytes", BIGINT, ColumnStatistics::bytes);

  /** It reads nothing yet. */
  public Contents of(Part part) {
    return switch (part) {
      case Part.CatalogRow _ ->
          new Contents("Catalog", "", List.of(FACTS.of("Row as it is now", files::catalogRow)));
      case Part.Metadata(var file) ->
          new Contents(
              "Metadata file",
              file.path(),
              List.of(new Contents.Json("JSON", () -> files.json(file, MOST_ITEMS))));
      case Part.ManifestList(long snapshot) ->
          new Contents(
              "Manifest list",
              files.manifestList(snapshot),
              List.of(MANIFESTS.of("Manifests", () -> files.manifests(snapshot).reversed())));
      case Part.OneManifest(Manifest manifest) ->
          new Contents(
              "Manifest",
              manifest.path(),
              List.of(ENTRIES.of("Entries", () -> files.entries(manifest))));
      case Part.Manifests(_, List<Manifest> manifests) ->
          new Contents(
              Counts.of(manifests.size(), "manifest"),
              "",
              List.of(MANIFESTS.of("Manifests", manifests::reversed)));
      case Part.Files group ->
          ofFiles(
              Counts.of(group.count().files(), "file"),
              () -> group.members(files).map(Part.OneFile::entry).toList().reversed());
      case Part.OneFile(Manifest manifest, FileEntry entry, long snapshot) ->
          ofFile(manifest, entry, snapshot);
    };
  }

  /** A list of files. */
  public static Contents ofFiles(String title, Supplier<List<FileEntry>> entries) {
    return new Contents(title, "", List.of(ENTRIES.of("Entries", entries)));
  }

  /** Files with what a scan does with each, and why. */
  public static Contents ofVerdicts(Judged.Group group, Reasons reasons) {
    Listing<Judged> verdicts =
        new Listing<Judged>()
            .text("verdict", Judged::words)
            .text("why", reasons::of)
            .text("partition", it -> it.file().partition().toString())
            .number("record_count", it -> it.file().rows())
            .number("bytes", it -> it.file().bytes())
            .text("file_path", it -> it.file().path());
    return new Contents(group.title(), "", List.of(verdicts.of("Files", group::files)));
  }

  /** A data or delete file, as a manifest lists it, among the other files of a snapshot. */
  public Contents ofFile(Manifest manifest, FileEntry file, long snapshot) {
    List<Section> sections = new ArrayList<>();
    if (!file.isData()) {
      sections.add(query("Rows it hides", () -> files.hiddenRows(file, snapshot)));
    }
    if (file.kind() != FileEntry.Kind.DELETION_VECTOR) {
      sections.add(query(file.isData() ? "Rows" : "Deletes", () -> files.storedRows(file)));
      sections.add(STATISTICS.of("Statistics", () -> files.statistics(manifest, file)));
    }
    if (file.isData()) {
      sections.add(
          ENTRIES.of(
              "Deletes that apply", () -> new Deletes(files.live(snapshot)).applyingTo(file)));
    }
    sections.add(ENTRIES.of("Entry", () -> List.of(file)));
    return new Contents(file.kind().label(), file.path(), sections);
  }

  private Grid query(String title, Supplier<String> query) {
    return new Grid(
        title, (request, cancellation) -> workspace.rows(query.get(), request, cancellation));
  }

  private static String ranges(Manifest manifest) {
    return manifest.partitions().stream()
        .map(
            range -> {
              Optional<String> span =
                  range.lower().equals(range.upper())
                      ? range.lower()
                      : range.lower().map(lower -> lower + " to " + range.upper().orElse(""));
              return range.field()
                  + "="
                  + span.map(it -> it + (range.hasNull() ? " or NULL" : "")).orElse("NULL");
            })
        .collect(joining(", "));
  }
}
