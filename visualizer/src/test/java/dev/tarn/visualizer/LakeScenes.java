package dev.tarn.visualizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Viewport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Real tables for the tests of one class of scenes. */
public abstract class LakeScenes {
  protected static final Viewport ROOM = Viewport.of(1000, 520);

  protected static Workspace workspace;

  @BeforeAll
  static void open(@TempDir Path folder) {
    workspace = Workspace.open(Project.create(folder), NodeTypes.installed());
  }

  @AfterAll
  static void close() {
    workspace.close();
  }

  protected static void sql(String script) {
    workspace.sql(script, (result, _) -> result.discard(), new Cancellation());
  }

  protected static TableFiles files(String table) {
    return workspace.lake().inspect(workspace.lake().view(), TableName.parse(table));
  }

  protected static List<SnapshotInfo> line(String table) {
    return workspace
        .lake()
        .view()
        .describe(TableName.parse(table))
        .orElseThrow()
        .ancestry()
        .reversed();
  }

  protected static Frame last(Scene scene) {
    return scene.frame(Playhead.at(scene.steps() - 1), ROOM);
  }

  protected static List<Frame> beats(Scene scene, int step) {
    int beats = scene.beats(step);
    return IntStream.range(0, beats)
        .mapToObj(beat -> scene.frame(Playhead.at(step, beat, beats), ROOM))
        .toList();
  }

  /** The captions, with every size as N. */
  protected static List<String> captions(List<Frame> frames) {
    return frames.stream().map(frame -> frame.caption().replaceAll("[\\d.]+ k?B", "N")).toList();
  }

  /** Removes the first live file of a table from the disk, and gives its name. */
  protected static String loseAFile(String table) throws IOException {
    String name = FileEntry.nameOf(files(table).live(line(table).getLast().id()).getFirst().path());
    try (Stream<Path> all = Files.walk(workspace.project().lakeFolder())) {
      Files.delete(all.filter(path -> path.endsWith(name)).findFirst().orElseThrow());
    }
    return name;
  }

  protected static void assertFits(Frame frame, Viewport viewport) {
    Rect whole = frame.extent(viewport).grown(1);
    assertThat(frame.shapes()).allMatch(shape -> whole.contains(shape.bounds()));
  }
}
