package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The formats that can be read and written. */
enum FileFormat {
  CSV("csv", "txt"),
  TSV("tsv", "tab"),
  JSON("json"),
  JSONL("jsonl", "ndjson"),
  PARQUET("parquet", "pq");

  static final Setting<String> SETTING =
      Setting.optional(
          "format",
          new SettingType.Choice(Stream.of(values()).map(FileFormat::id).toList()),
          "The file's format, if its ending does not tell.");

  private static final Set<String> UNSUPPORTED =
      Set.of("xlsx", "xls", "arrow", "feather", "msgpack");

  private final String ending;
  private final String otherEnding;

  FileFormat(String ending) {
    this(ending, ending);
  }

  FileFormat(String ending, String otherEnding) {
    this.ending = ending;
    this.otherEnding = otherEnding;
  }

  String id() {
    return ending;
  }

  boolean isDelimited() {
    return this == CSV || this == TSV;
  }

  /** The node's {@code format}, else the one that the file's ending stands for. */
  static FileFormat of(NodeContext node, Setting<String> path, String file) {
    String ending = node.find(SETTING).orElseGet(() -> ending(file));
    Optional<FileFormat> format = named(ending);
    if (format.isPresent()) {
      return format.get();
    }
    String known = "csv, tsv, json, jsonl or parquet";
    throw node.mistake(
        path,
        UNSUPPORTED.contains(ending)
            ? "Tarn does not read or write %s files such as %s. Use %s."
                .formatted(ending, file, known)
            : "The ending of %s does not tell its format. Set format to %s."
                .formatted(file, known));
  }

  /** The format that a file's ending stands for. */
  static Optional<FileFormat> byEnding(String file) {
    return named(ending(file));
  }

  static String differ(String file, String other) {
    return "%s and %s differ in format. Narrow the pattern, or set format.".formatted(file, other);
  }

  private static Optional<FileFormat> named(String ending) {
    return Stream.of(values())
        .filter(format -> format.ending.equals(ending) || format.otherEnding.equals(ending))
        .findFirst();
  }

  private static String ending(String file) {
    String name =
        Sql.fold(file.substring(0, file.length() - Compression.of(file).ending().length()));
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
