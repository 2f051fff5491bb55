package dev.tarn.app.cli;

import dev.tarn.app.cli.RenderViews.Subject;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.AtomicFile;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.export.Export;
import dev.tarn.visualizer.export.ImageFormat;
import dev.tarn.visualizer.paint.Palette;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Scene;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "render",
    description = "Draw a view as PNG, SVG or animated GIF.",
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  tarn render metadata shop.orders -o tree.svg",
      "  tarn render planning shop.orders --where \"amount > 100\" -o plan.png",
      "  tarn render metadata shop.orders --last 3 --theme dark -o commits.gif"
    })
final class RenderCommand extends OnBranchCommand {
  private enum Theme {
    LIGHT,
    DARK
  }

  @Parameters(
      index = "0",
      paramLabel = "VIEW",
      completionCandidates = RenderViews.class,
      description = "One of: ${COMPLETION-CANDIDATES}.")
  private String view = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TABLE",
      description = "The table, as namespace.name.")
  private String table = "";

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The file to write. Its ending chooses the format.")
  private Path output = Path.of("");

  @Option(
      names = "--snapshot",
      paramLabel = "VERSION",
      description = "The snapshot id, branch or tag to show, or to end at. Default: the head.")
  private Optional<String> snapshot = Optional.empty();

  @Option(
      names = "--step",
      paramLabel = "N",
      description = "The step to show, or to end at, from 1. Default: the last.")
  private Optional<Integer> step = Optional.empty();

  @Option(
      names = "--beat",
      paramLabel = "N",
      description = "For a still, the moment within the step, from 1. Default: the last.")
  private Optional<Integer> beat = Optional.empty();

  @Option(
      names = "--from",
      paramLabel = "VERSION",
      description = "For a GIF, the snapshot id, branch or tag to start at.")
  private Optional<String> from = Optional.empty();

  @Option(
      names = "--last",
      paramLabel = "N",
      description = "For a GIF, how many steps to play. Default: " + Export.USUAL_STEPS + ".")
  private Optional<Integer> last = Optional.empty();

  @Option(names = "--theme", paramLabel = "THEME", description = "light (the default) or dark.")
  private Theme theme = Theme.LIGHT;

  @Option(names = "--size", paramLabel = "WxH", description = "Default: 960x540.")
  private String size = "960x540";

  @Option(
      names = "--scale",
      paramLabel = "N",
      description = "Multiplies the pixels of a PNG or GIF, such as 2 for a dense screen.")
  private double scale = 1;

  @Mixin private RenderOptions options = new RenderOptions();

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    Function<Subject, Scene> maker = new RenderViews().named(view);
    ImageFormat format = ImageFormat.of(output);
    checkOptions(format);
    Export export = Export.of(theme == Theme.DARK ? Palette.DARK : Palette.LIGHT, size, scale);
    Subject subject = subject(workspace, cancellation);
    Scene scene = maker.apply(subject);
    int end = counted("--step", step, scene.steps());
    Playhead at = Playhead.at(end, counted("--beat", beat, scene.beats(end)), scene.beats(end));
    int first = first(subject, scene, end);
    try (ProgressBar bar = new ProgressBar(terminal)) {
      AtomicFile.write(output, export.render(format, scene, first, at, bar::show, cancellation));
    }
    terminal.err().println("Wrote " + output + ".");
    return Cli.DONE;
  }

  private void checkOptions(ImageFormat format) {
    if (format != ImageFormat.GIF && (from.isPresent() || last.isPresent())) {
      throw TarnException.invalid("--from and --last are for an animation. Write a .gif file.");
    } else if (format == ImageFormat.GIF && beat.isPresent()) {
      throw TarnException.invalid("--beat is for a still. Write a .png or .svg file.");
    } else if (from.isPresent() && last.isPresent()) {
      throw TarnException.invalid("Give --from or --last, not both.");
    } else if (last.orElse(1) < 1) {
      throw TarnException.invalid("--last must be at least 1.");
    } else if (table.isEmpty() && (snapshot.isPresent() || from.isPresent())) {
      throw TarnException.invalid("A snapshot belongs to a table. Name one, as namespace.name.");
    }
  }

  private Subject subject(Workspace workspace, Cancellation cancellation) {
    LakeView lake = workspace.lake().view();
    Optional<TableInfo> info = Optional.empty();
    List<SnapshotInfo> line = List.of();
    if (!table.isEmpty()) {
      OptionalLong end = find(lake, snapshot);
      info = lake.describe(TableName.parse(table));
      line = info.orElseThrow().line(end);
    }
    return new Subject(workspace, lake, info, line, options, cancellation);
  }

  private OptionalLong find(LakeView lake, Optional<String> name) {
    TableVersion version =
        name.<TableVersion>map(TableVersion.Named::new).orElse(TableVersion.CURRENT);
    return lake.scan(TableName.parse(table), version).snapshot();
  }

  private int first(Subject subject, Scene scene, int end) {
    if (from.isEmpty()) {
      return Math.max(0, end + 1 - last.orElse(Export.USUAL_STEPS));
    } else if (scene.steps() != subject.line().size()) {
      throw TarnException.invalid("The steps of this view are not snapshots. Use --last.");
    }
    long start = find(subject.lake(), from).orElse(0);
    int first = subject.line().stream().map(SnapshotInfo::id).toList().indexOf(start);
    if (first < 0 || first > end) {
      throw TarnException.invalid(
          "%s is no ancestor of the snapshot to end at. tarn log %s shows which are."
              .formatted(from.get(), table));
    }
    return first;
  }

  /** An option that counts from 1 and defaults to the last, counted from 0. */
  private static int counted(String option, Optional<Integer> given, int count) {
    int number = given.orElse(count);
    if (number < 1 || number > count) {
      throw TarnException.invalid(
          "%s must be from 1 to %s here.".formatted(option, Counts.grouped(count)));
    }
    return number - 1;
  }
}
