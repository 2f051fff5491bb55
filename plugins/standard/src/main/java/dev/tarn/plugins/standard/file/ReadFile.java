package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.node.Source;
import dev.tarn.engine.problem.TarnException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads CSV, JSON and Parquet files. */
public final class ReadFile implements NodeType {
  static final String REJECTS = "rejects";

  static final Setting<String> PATH =
      Setting.required(
              "path", new SettingType.FilePath(false), "The file, or a pattern such as data/*.csv.")
          .like("data/orders.csv");
  static final Setting<Map<String, DataType>> TYPES =
      Setting.optional(
              "types",
              new SettingType.MapOf<>(SettingType.TEXT, SettingType.TYPE),
              "The types of columns that are not to be guessed.")
          .like("decimal(12,2)");
  static final Setting<Boolean> HEADER =
      Setting.optional(
              "header", SettingType.FLAG, "Whether the table's first row names its columns.")
          .folded();
  static final Setting<Long> SKIP =
      Setting.optional(
              "skip",
              new SettingType.Whole(0, Integer.MAX_VALUE),
              "How many lines come before the table.")
          .like("2")
          .folded();
  static final Setting<String> DECIMAL =
      Setting.optional(
              "decimal", SettingType.choice(".", ","), "The mark before a number's fraction.")
          .folded();
  static final Setting<String> DATE_FORMAT =
      Setting.optional(
              "date-format", SettingType.TEXT, "How dates are written, in strptime's codes.")
          .like("%d/%m/%Y")
          .folded();
  static final Setting<List<String>> MISSING =
      Setting.optional(
              "missing",
              new SettingType.ListOf<>(SettingType.TEXT),
              "Cells that stand for a missing value, besides empty ones.")
          .like("n/a")
          .folded();
  private static final Setting<String> DELIMITER =
      Setting.optional(
              "delimiter", SettingType.TEXT, "The character between cells, or the word tab.")
          .like(";")
          .folded();
  private static final Setting<String> QUOTES =
      Setting.optional(
              "quotes",
              SettingType.choice("doubled", "backslash", "none"),
              "How a quote is written inside quotes, or none if cells are never quoted.")
          .folded();
  private static final Setting<String> ENCODING =
      Setting.optional("encoding", SettingType.TEXT, "The text's encoding, if it is not UTF-8.")
          .like("windows-1252")
          .folded();

  /** The settings that say how text is to be understood. */
  static final List<Setting<?>> SPELLING =
      List.of(DELIMITER, QUOTES, HEADER, SKIP, ENCODING, DECIMAL, DATE_FORMAT, MISSING);

  private static final NodeSpec SPEC =
      new NodeSpec(
          "read-file",
          "Read file",
          "Reads CSV, JSON or Parquet files. Rows that cannot be read stop the run, unless the"
              + " rejects port is connected.",
          NodeSpec.Category.SOURCE,
          "file-text",
          NodeSpec.Inputs.NONE,
          Stream.concat(Stream.of(PATH, FileFormat.SETTING, TYPES), SPELLING.stream()).toList());

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(PATH);
  }

  @Override
  public List<String> outputs(Draft draft) {
    return List.of(MAIN, REJECTS);
  }

  @Override
  public Operation plan(NodeContext node) {
    LocalPath path = new LocalPath(node, PATH);
    List<InputFile> files = path.files();
    return new Operation.Read(
        text(node, files, format(node, files))
            .<Source>map(input -> TextSource.plan(node, input, path.isGlob()))
            .orElseGet(() -> ParquetSource.plan(node, files, path.isGlob())));
  }

  /** How a node reads text; empty for Parquet. Settings that do not suit the format are refused. */
  static Optional<TextInput> text(NodeContext node, List<InputFile> files, FileFormat format) {
    if (!format.isDelimited()) {
      refuse(
          node,
          List.of(DELIMITER, QUOTES, HEADER, SKIP, MISSING),
          "applies only to csv and tsv files. Remove it.");
    }
    if (format == FileFormat.PARQUET) {
      refuse(
          node,
          List.of(TYPES, ENCODING, DECIMAL, DATE_FORMAT),
          "does not apply to Parquet, which has its own types. To change them, add a cast node.");
      return Optional.empty();
    }
    return Optional.of(
        new TextInput(
            files,
            format,
            node.find(ENCODING).map(name -> encoding(node, name)).orElse(UTF_8),
            new CsvLayout.Overrides(
                node.find(DELIMITER).map(text -> delimiter(node, text)),
                node.find(QUOTES)
                    .map(name -> CsvParser.Quotes.valueOf(name.toUpperCase(Locale.ROOT))),
                node.find(SKIP),
                node.find(HEADER)),
            node.find(DECIMAL).map(mark -> mark.charAt(0)),
            node.find(DATE_FORMAT).map(text -> dateFormat(node, text)),
            types(node),
            node.find(MISSING).orElse(List.of())));
  }

  private static FileFormat format(NodeContext node, List<InputFile> files) {
    String first = files.getFirst().name();
    FileFormat format = FileFormat.of(node, PATH, first);
    for (InputFile file : files) {
      if (FileFormat.of(node, PATH, file.name()) != format) {
        throw node.mistake(PATH, FileFormat.differ(first, file.name()));
      }
    }
    return format;
  }

  private static void refuse(NodeContext node, List<Setting<?>> settings, String reason) {
    for (Setting<?> setting : settings) {
      if (node.find(setting)
          .filter(value -> !value.equals(Map.of()) && !value.equals(List.of()))
          .isPresent()) {
        throw node.mistake(setting, "The setting " + setting.name() + " " + reason);
      }
    }
  }

  static Map<String, DataType> types(NodeContext node) {
    Map<String, DataType> types = new LinkedHashMap<>(node.find(TYPES).orElse(Map.of()));
    Set<String> declared = types.keySet().stream().map(Sql::fold).collect(Collectors.toSet());
    node.textColumns().stream()
        .filter(name -> !declared.contains(Sql.fold(name)))
        .forEach(name -> types.put(name, DataType.Simple.VARCHAR));
    return types;
  }

  private static Charset encoding(NodeContext node, String name) {
    try {
      return Charset.forName(name.replaceFirst("(?i)^latin-", "latin"));
    } catch (IllegalArgumentException e) {
      throw node.mistake(
          ENCODING,
          "There is no encoding "
              + name
              + ". Use a name such as windows-1252, utf-16 or shift_jis.");
    }
  }

  private static char delimiter(NodeContext node, String text) {
    String character = text.equals("tab") || text.equals("\\t") ? "\t" : text;
    if (!character.matches("[^\"\r\n]") || character.length() > 1) {
      throw node.mistake(
          DELIMITER,
          "The delimiter must be one character other than a quote, or the word tab, not "
              + Reject.quote(text)
              + ".");
    }
    return character.charAt(0);
  }

  private static String dateFormat(NodeContext node, String text) {
    try {
      DateFormat.parse(text);
      return text;
    } catch (TarnException e) {
      throw node.mistake(DATE_FORMAT, e.getMessage());
    }
  }
}
