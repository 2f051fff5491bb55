package dev.tarn.engine.stream.checkpoint;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Digests;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The checkpoints of one pipeline with one set of parameters: a record in the catalog for each
 * branch, and a folder of state files for each record.
 */
public final class Checkpoints {
  private static final String FOLDER = ".checkpoints";

  private static final String NOTE = "checkpoint\t";

  private final Lake lake;
  private final Path root;
  private final String stream;
  private final String branch;
  private final Set<Path> durable = new HashSet<>();

  public Checkpoints(
      Lake lake, Path lakeFolder, String pipeline, Map<String, String> params, String branch) {
    this.lake = lake;
    this.root = lakeFolder.resolve(FOLDER);
    this.stream =
        params.isEmpty() ? pipeline : pipeline + "/" + Digests.of(new TreeMap<>(params).toString());
    this.branch = branch;
  }

  /** What names the stream in its snapshots, on any branch. */
  public String stream() {
    return stream;
  }

  /** The latest on this branch. */
  public Optional<Checkpoint> own() {
    return Optional.ofNullable(lake.notes(prefix()).get(prefix() + branch)).map(Checkpoints::parse);
  }

  /** The same, unless it is damaged or from a newer Tarn, as a run that starts over may find. */
  public Optional<Checkpoint> readable() {
    try {
      return own();
    } catch (TarnException e) {
      return Optional.empty();
    }
  }

  /** The latest on each other branch. */
  List<Checkpoint> others() {
    Map<String, String> notes = new TreeMap<>(lake.notes(prefix()));
    notes.remove(prefix() + branch);
    return notes.values().stream().map(Checkpoints::parse).toList();
  }

  public Path folder(Checkpoint checkpoint, Checkpoint.Node node) {
    return root.resolve(checkpoint.id()).resolve(node.folder());
  }

  /** Another branch's checkpoint as this one's own, with its own links to the files. */
  Checkpoint adopt(Checkpoint other) {
    Checkpoint own =
        new Checkpoint(
            other.format(),
            UUID.randomUUID().toString(),
            other.number(),
            other.now(),
            other.nodes(),
            other.marks());
    try {
      for (Checkpoint.Node node : other.nodes().values()) {
        for (String file : names(node)) {
          Files.copy(
              folder(other, node).resolve(file),
              Files.createDirectories(folder(own, node)).resolve(file));
        }
      }
    } catch (IOException e) {
      throw TarnException.cannot(
          "copy the checkpoint of another branch, whose stream may be running", e);
    }
    return own;
  }

  /** Throws, naming the file, unless all of a checkpoint's are there. */
  void requireWhole(Checkpoint checkpoint) {
    for (Path file : files(checkpoint)) {
      if (!Files.isRegularFile(file)) {
        throw TarnException.failed(
            "The checkpoint has lost " + file + ". Restore it, or start over with --reset.");
      }
    }
  }

  /** Has a checkpoint's files reach the disk, and adds its record to a transaction. */
  public void stage(Checkpoint checkpoint, LakeTransaction transaction) {
    Set<Path> files = files(checkpoint);
    durable.retainAll(files);
    List<Path> fresh = files.stream().filter(durable::add).toList();
    Set<Path> folders = new HashSet<>();
    for (Path file : fresh) {
      for (Path above = file.getParent();
          above != null && above.startsWith(root.resolve("..").normalize());
          above = above.getParent()) {
        folders.add(above);
      }
    }
    NewFiles.sync(fresh, folders);
    transaction.note(prefix() + branch, Saved.of(checkpoint, List.of()).text());
  }

  /** Deletes the files that a checkpoint, now committed, has no use for. */
  public void sweep(Checkpoint checkpoint) {
    Set<Path> needed = files(checkpoint);
    delete(
        root.resolve(checkpoint.id()), file -> !needed.contains(file) && !Files.isDirectory(file));
  }

  /** Deletes the files of a checkpoint that another, now committed, has replaced. */
  public void discard(Checkpoint checkpoint) {
    delete(root.resolve(checkpoint.id()), _ -> true);
  }

  /** The bytes of a node's files. */
  public long bytes(Checkpoint checkpoint, Checkpoint.Node node) {
    return names(node).stream()
        .mapToLong(name -> folder(checkpoint, node).resolve(name).toFile().length())
        .sum();
  }

  /** Deletes some of what a folder holds, as far as that can be done. */
  public static void delete(Path folder, Predicate<Path> isGarbage) {
    try (Stream<Path> all = Files.walk(folder)) {
      all.filter(isGarbage).toList().reversed().forEach(NewFiles::delete);
    } catch (IOException | UncheckedIOException nothingThere) {
      // A stream with no state has no folder, and what stays only takes up space.
    }
  }

  private Set<Path> files(Checkpoint checkpoint) {
    return checkpoint.nodes().values().stream()
        .flatMap(node -> names(node).stream().map(folder(checkpoint, node)::resolve))
        .collect(toSet());
  }

  private static List<String> names(Checkpoint.Node node) {
    return node.saved().values().stream()
        .flatMap(saved -> saved.files().stream())
        .distinct()
        .toList();
  }

  private String prefix() {
    return NOTE + stream + "\t";
  }

  private static Checkpoint parse(String json) {
    Checkpoint checkpoint = new Saved(json, List.of()).as(Checkpoint.class).orElseThrow();
    if (checkpoint.format() != Checkpoint.FORMAT) {
      throw TarnException.failed(
          "The checkpoint was written by a newer Tarn. Use that, or start over with --reset.");
    }
    Predicate<String> isPlain = name -> name.matches("\\w[\\w.-]*");
    if (!isPlain.test(checkpoint.id())
        || !checkpoint.nodes().values().stream()
            .allMatch(
                node -> isPlain.test(node.folder()) && names(node).stream().allMatch(isPlain))) {
      throw TarnException.failed(
          "The checkpoint names a file outside its folder. Start over with --reset.");
    }
    return checkpoint;
  }

  /** The latest readable one of each stream on a lake's branch, by {@link #stream}. */
  public static Map<String, Checkpoint> all(Lake lake) {
    Map<String, Checkpoint> all = new TreeMap<>();
    String ending = "\t" + lake.branch();
    lake.notes(NOTE)
        .forEach(
            (name, text) -> {
              try {
                if (name.endsWith(ending)) {
                  all.put(
                      name.substring(NOTE.length(), name.length() - ending.length()), parse(text));
                }
              } catch (TarnException unreadable) {
                // Its own stream reports that when it runs.
              }
            });
    return all;
  }
}
