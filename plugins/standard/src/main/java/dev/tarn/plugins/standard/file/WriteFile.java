package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.file.Files;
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

  private static final List<String> RESERVED =
      List.of("lake", ".tarn", ".git", "pipelines", "tarn.yaml");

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
            LocalPath.name(node.project(), file),
            Export.of(format, compression, node.input().columns())));
  }

  private static Path target(NodeContext node, String name) {
    try {
      Path file = real(new LocalPath(node, PATH).literal());
      if (Files.isDirectory(file) || name.endsWith("/")) {
        throw node.mistake(PATH, name + " is a folder. Give the name of a file in it.");
      }
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw node.mistake(PATH, name + " is not an ordinary file, so it cannot be replaced.");
      }
      for (String reserved : RESERVED) {
        // Case is ignored because some file systems ignore it.
        if (Path.of(Sql.fold(file.toString()))
            .startsWith(Sql.fold(real(node.project().resolve(reserved)).toString()))) {
          throw node.mistake(
              PATH,
              "Cannot write %s: %s belongs to the project itself. Choose another place, such as out/."
                  .formatted(name, reserved));
        }
      }
      return file;
    } catch (IOException e) {
      throw node.mistake(PATH, TarnException.cannot("write " + name, e).getMessage());
    }
  }

  /** The path with links followed, as far as it exists. */
  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    return parent == null || Files.exists(path)
        ? path.toRealPath()
        : real(parent).resolve(path.getFileName());
  }
}
