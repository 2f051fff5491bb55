package dev.tarn.app.ide.picture;

import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.prompt.Answers;
import dev.tarn.app.ide.prompt.Entry;
import dev.tarn.app.ide.prompt.PlanPrompt;
import dev.tarn.app.ide.prompt.Proposal;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.AtomicFile;
import dev.tarn.visualizer.export.Export;
import dev.tarn.visualizer.export.ImageFormat;
import dev.tarn.visualizer.paint.Palette;
import dev.tarn.visualizer.player.SceneView;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Scene;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Asks how to write a scene to a file, and writes it with progress. */
public final class ExportPrompt {
  private static final Entry FORMAT =
      Entry.choice("Format", Stream.of(ImageFormat.values()).map(Enum::name).toList(), "PNG");
  private static final Entry STEPS =
      Entry.text("Steps up to this one", Integer.toString(Export.USUAL_STEPS))
          .onlyIf(answers -> format(answers) == ImageFormat.GIF);
  private static final Entry SIZE =
      Entry.text("Size", "960x540").suggesting(List.of("960x540", "1280x720", "1920x1080"));
  private static final Entry SHARP =
      Entry.flag("Twice the pixels", false).onlyIf(answers -> format(answers) != ImageFormat.SVG);

  private final Scene scene;
  private final Playhead at;
  private final Entry name;
  private final Entry folder;
  private final Entry theme =
      Entry.choice(
          "Theme", List.of("Light", "Dark"), Theme.appearance().dark().get() ? "Dark" : "Light");
  private final Path project;

  private ExportPrompt(Scene scene, Playhead at, String proposal, Path project) {
    this.scene = scene;
    this.at = at.within(scene.steps());
    this.name = Entry.text("Name", proposal);
    this.folder = Entry.of("Folder", Entry.Kind.FOLDER, "pictures");
    this.project = project;
  }

  /**
   * Offers to export what a view shows.
   *
   * @param name proposed for the file, without its ending
   */
  public static void open(OpenProject project, SceneView view, String name) {
    view.shown().getValue().ifPresent(scene -> open(project, scene, view.playhead().get(), name));
  }

  /** As above, for a moment of a scene. */
  public static void open(OpenProject project, Scene scene, Playhead at, String name) {
    Path folder = project.lake().workspace().project().folder();
    project.propose(new ExportPrompt(scene, at, name, folder).request());
  }

  private PlanPrompt.Request request() {
    return new PlanPrompt.Request(
        "Export this picture",
        "",
        List.of(FORMAT, STEPS, theme, SIZE, SHARP, name, folder),
        "Export",
        false,
        (answers, _) -> plan(answers));
  }

  private Proposal plan(Answers answers) {
    ImageFormat format = format(answers);
    Palette palette = answers.text(theme).equals("Dark") ? Palette.DARK : Palette.LIGHT;
    Export export = Export.of(palette, answers.text(SIZE), answers.isOn(SHARP) ? 2 : 1);
    int first = format == ImageFormat.GIF ? Math.max(0, at.step() + 1 - steps(answers)) : at.step();
    String what =
        format == ImageFormat.GIF
            ? "an animation of " + Counts.of(Export.beats(scene, first, at.step()).size(), "moment")
            : "this moment";
    Path file = file(answers, format);
    boolean replaces = Files.exists(file);
    Proposal proposal =
        Proposal.of(
            (replaces ? "Replaces " + file + " with " + what : "Writes " + what + " to " + file)
                + ".",
            (cancellation, progress) -> {
              byte[] bytes = export.render(format, scene, first, at, progress, cancellation);
              cancellation.check();
              AtomicFile.write(file, bytes);
              return "Wrote " + file + " (" + Counts.bytes(bytes.length) + ").";
            });
    return replaces ? proposal.warning() : proposal;
  }

  private Path file(Answers answers, ImageFormat format) {
    String given = answers.text(name);
    try {
      return project
          .resolve(answers.text(folder))
          .resolve(given.endsWith(format.ending()) ? given : given + format.ending())
          .normalize();
    } catch (InvalidPathException e) {
      throw TarnException.invalid("No file can have that name: " + e.getReason() + ".");
    }
  }

  private static int steps(Answers answers) {
    String steps = answers.text(STEPS);
    if (!steps.matches("[1-9]\\d{0,8}")) {
      throw TarnException.invalid("The number of steps must be a whole number, from 1.");
    }
    return Integer.parseInt(steps);
  }

  private static ImageFormat format(Answers answers) {
    return ImageFormat.valueOf(answers.text(FORMAT));
  }
}
