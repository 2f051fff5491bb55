package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Export;
import dev.tarn.engine.node.FileSink;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.problem.TarnException;
import java.nio.file.Path;
import java.util.List;

/** Writes its input to a CSV, JSON or Parquet file. */
public final class WriteFile implements NodeType {
  private static final Setting<String> PATH =
      Setting.required("path", new SettingType.FilePath(true), "The file to make or replace.")
          .like("out/report.csv");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "write-file",
          "Write file",
          "Writes rows to a CSV, JSON or Parquet file. The file is replaced only when the run"
              + " succeeds.",
          NodeSpec.Category.SINK,
          "save",
          NodeSpec.Inputs.ONE,
          List.of(PATH, FileFormat.SETTING));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(PATH);
  }

  @Override
  public Operation plan(NodeContext node) {
    String name = node.get(PATH);
    Path file = target(node, name);
    FileFormat format = FileFormat.of(node, PATH, name);
    Compression compression = Compression.of(name);
    if (format == FileFormat.PARQUET && compression != Compression.NONE) {
      throw node.mistake(
          PATH, "Parquet is compressed already. Leave out " + compression.ending() + ".");
    }
    return new Operation.Write(
        new FileSink(
            file,
            name,
            Glob.name(node.project(), file),
            export(format, compression, node.input().columns())));
  }

  private static Path target(NodeContext node, String name) {
    Path path = new LocalPath(node, PATH).literal();
    try {
      return FileSink.replaceable(node.project(), path, name);
    } catch (TarnException e) {
      throw node.mistake(PATH, e.getMessage());
    }
  }

  private static Export export(FileFormat format, Compression compression, List<Column> columns) {
    return switch (format) {
      case CSV -> Export.delimited(columns, ",", compression.sql());
      case TSV -> Export.delimited(columns, "\t", compression.sql());
      case JSON -> Export.json(columns, compression.sql());
      case JSONL -> Export.jsonLines(columns, compression.sql());
      case PARQUET -> Export.parquet(columns);
    };
  }
}
