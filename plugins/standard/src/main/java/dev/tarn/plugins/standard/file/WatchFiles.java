package dev.tarn.plugins.standard.file;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.NotYet;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.EventTime;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads files as a stream: new ones, and new lines of those that grow. */
public final class WatchFiles implements NodeType {
  /** A plan looks at so many of the first files, and at the last. */
  private static final int SAMPLED_FILES = 20;

  private static final NodeSpec SPEC =
      new NodeSpec(
          "watch-files",
          "Watch files",
          "Reads new CSV, JSON or Parquet files in name order, and new lines of files that grow,"
              + " each row once. Rows that cannot be read stop the run, unless the rejects port is"
              + " connected.",
          NodeSpec.Category.SOURCE,
          "eye",
          NodeSpec.Inputs.NONE,
          Stream.<List<? extends Setting<?>>>of(
                  List.of(ReadFile.PATH, FileFormat.SETTING),
                  EventTime.SETTINGS,
                  List.of(ReadFile.TYPES),
                  ReadFile.SPELLING)
              .<Setting<?>>flatMap(List::stream)
              .toList());

  /** All that a guess depends on. A file that has become still tells more than it did. */
  private record Key(
      Optional<TextInput> settings,
      EventTime time,
      String base,
      List<InputFile> sample,
      long still) {}

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(ReadFile.PATH);
  }

  @Override
  public List<String> outputs(Draft draft) {
    return List.of(MAIN, ReadFile.REJECTS);
  }

  @Override
  public Operation plan(NodeContext node) {
    String pattern = node.get(ReadFile.PATH);
    Glob glob = new LocalPath(node, ReadFile.PATH).glob();
    List<InputFile> found = sample(glob);
    FileFormat format = format(node, pattern, found);
    Optional<FileFormat> required =
        Optional.of(format).filter(_ -> node.find(FileFormat.SETTING).isEmpty());
    List<InputFile> sample =
        found.stream()
            .filter(file -> required.isEmpty() || required.equals(FileFormat.byEnding(file.name())))
            .toList();
    InputFile all = new InputFile(glob.base(), pattern, 0, FileTime.fromMillis(0));
    Optional<TextInput> text = ReadFile.text(node, List.of(all), format);
    EventTime time = EventTime.of(node);
    String identity = identity(node, format);
    Hint hint = Hint.of(node.project(), identity);
    Watched.Guess guess =
        node.memory()
            .recall(
                new Watched.Lesson(identity, node.name(), node.session().cancellation()),
                Knowledge.class)
            .map(learnt -> new Watched.Guess(List.of(), learnt, "", learnt, learnt))
            .orElseGet(() -> guess(node, text, time, hint.read(), sample));
    if (guess.shown().columns().isEmpty()) {
      throw notYet(pattern, found, text.isPresent());
    }
    EventTime.find(node, guess.shown().columns());
    guess.shown().doubts().forEach(doubt -> node.warn(doubt.setting(), doubt.message()));
    return new Operation.Follow(
        new Watched(
            identity,
            node.name(),
            pattern,
            glob,
            required,
            time,
            guess,
            node.isConnected(ReadFile.REJECTS),
            hint,
            node.memory()));
  }

  private static NotYet notYet(String pattern, List<InputFile> found, boolean takesTypes) {
    String lack =
        found.isEmpty()
            ? "No file matches " + pattern
            : "No file that matches " + pattern + " has a row";
    return new NotYet(
        lack
            + " yet, so the columns are unknown. Add a first file"
            + (takesTypes ? ", or name the columns under types." : "."));
  }

  private static List<InputFile> sample(Glob glob) {
    NavigableMap<String, Path> paths = new TreeMap<>();
    glob.walk(_ -> {}, path -> paths.put(glob.name(path), path));
    Function<Map.Entry<String, Path>, Stream<InputFile>> look =
        path -> InputFile.find(path.getValue(), path.getKey()).stream();
    return Stream.concat(
            paths.entrySet().stream().flatMap(look).limit(SAMPLED_FILES),
            paths.reversed().entrySet().stream().flatMap(look).limit(1))
        .distinct()
        .toList();
  }

  private static FileFormat format(NodeContext node, String pattern, List<InputFile> files) {
    boolean isTold =
        node.find(FileFormat.SETTING).isPresent() || FileFormat.byEnding(pattern).isPresent();
    if (!isTold && files.isEmpty()) {
      throw notYet(pattern, files, false);
    }
    return FileFormat.of(node, ReadFile.PATH, isTold ? pattern : files.getFirst().name());
  }

  /** Types may change under a checkpoint, since that is the remedy for many a bad row. */
  private static String identity(NodeContext node, FileFormat format) {
    return Stream.concat(Stream.of(ReadFile.PATH, EventTime.COLUMN), ReadFile.SPELLING.stream())
        .flatMap(setting -> node.find(setting).map(value -> setting.name() + "=" + value).stream())
        .collect(joining("\n", "watch-files " + format.id() + "\n", ""));
  }

  private static Watched.Guess guess(
      NodeContext node,
      Optional<TextInput> text,
      EventTime time,
      String hint,
      List<InputFile> sample) {
    Key key = new Key(text, time, hint, sample, sample.stream().filter(Due::isOld).count());
    Watched.Guess guess =
        node.memory()
            .recall(key, Watched.Guess.class)
            .orElseGet(() -> TextSource.surveying(node, () -> look(node.session(), key)));
    node.memory().remember(key, guess);
    return guess;
  }

  private static Watched.Guess look(Session session, Key key) {
    Knowledge blank =
        key.settings()
            .<Knowledge>map(settings -> TextKnowledge.of(settings, key.time()))
            .orElseGet(() -> new ParquetKnowledge(List.of(), key.time()));
    try {
      return Watched.Guess.make(key.sample(), blank, key.base(), session);
    } catch (TarnException e) {
      if (key.base().isEmpty()) {
        throw e;
      }
      // The hint is damaged, or from a time when the files were others.
      return Watched.Guess.make(key.sample(), blank, "", session);
    }
  }
}
