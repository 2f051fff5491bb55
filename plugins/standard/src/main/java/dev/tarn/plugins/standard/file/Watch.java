package dev.tarn.plugins.standard.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.Watermarker;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One run of watching files: it decides which is read next, and remembers how far each has been.
 */
final class Watch implements Feed.Reader {
  private static final int MOST_TRAILS = 256;
  private static final int FILES_FOR_A_GUESS = 200;

  private final Watched feed;
  private final Workbench bench;
  private final Feed.Terms terms;
  private final Ledger ledger;
  private final Watermarker watermarker;
  private final Harvester harvester;
  private final Lookout lookout;
  private final NavigableMap<String, Due> due = new TreeMap<>();
  private final LinkedHashMap<String, Trail> trails = new LinkedHashMap<>();
  private Knowledge knowledge;

  /** The checkpoint's file that has the knowledge; empty if that has changed since. */
  private String knowledgeFile;

  private boolean isNoted;
  private boolean hasBacklog = true;
  private long bytesRead;
  private long rowsRead;

  /**
   * Its form is part of the stored format.
   *
   * @param knowledge a file's name, or empty before the first row
   */
  private record Position(Ledger.Kept ledger, String knowledge, Watermarker.State time) {}

  /** What is left to do about a file. */
  private enum Outcome {
    NOTHING,
    NEXT_STEP,
    WAIT
  }

  Watch(Watched feed, Workbench bench, Feed.Terms terms) {
    Optional<Position> saved = bench.saved().as(Position.class);
    String file = saved.map(Position::knowledge).orElse("");
    String kept = file.isEmpty() ? "" : Jottings.read(bench, file);
    this.feed = feed;
    this.bench = bench;
    this.terms = terms;
    this.knowledge = feed.resume(kept, bench.session());
    this.knowledgeFile = Jottings.text(knowledge.kept()).equals(kept) ? file : "";
    this.ledger = new Ledger(bench, saved.map(Position::ledger).orElse(Ledger.Kept.NOTHING));
    this.watermarker = new Watermarker(feed.time(), 1, saved.map(Position::time));
    this.lookout = new Lookout(feed.glob(), this::changed, this::missed);
    Set<String> present = lookout.begin();
    ledger.files().stream().filter(name -> !present.contains(name)).toList().forEach(this::missed);
    this.harvester =
        knowledge.open(
            new Harvester.Job(bench, feed.columns(), watermarker, feed.keepsGoing(), this::learn));
  }

  private void learn(Knowledge better) {
    feed.adopt(better, bench.session());
    knowledge = better;
    knowledgeFile = "";
    isNoted = false;
  }

  private void changed(InputFile file) {
    if (!ledger.mark(file.name()).covers(file)) {
      due.computeIfAbsent(file.name(), _ -> new Due(file)).see(file);
    }
  }

  private void missed(String name) {
    Mark mark = ledger.mark(name);
    Due unread = due.remove(name);
    boolean wasBegun = !mark.equals(Mark.START);
    if (!mark.gone() && (unread != null || (wasBegun && !mark.wasReadToItsEnd()))) {
      bench.note(name + " was deleted or moved before all of it had been read.");
    }
    if (wasBegun) {
      ledger.put(name, mark.missed());
    }
    trails.remove(name);
  }

  @Override
  public Feed.Batch next(long now, int most) {
    if (terms.follows() && !hasBacklog) {
      lookout.look();
    }
    hasBacklog = false;
    for (var entry = due.firstEntry(); entry != null; entry = due.higherEntry(entry.getKey())) {
      Outcome outcome =
          harvester.isFull(most) ? Outcome.NEXT_STEP : visit(entry.getValue(), now, most);
      hasBacklog = outcome == Outcome.NEXT_STEP;
      if (outcome == Outcome.NOTHING) {
        due.remove(entry.getKey());
      } else if (hasBacklog || entry.getValue().holdsUpOthers(now)) {
        break;
      }
    }
    Map<String, Flow> flows = harvester.endStep(now);
    rowsRead += requireNonNull(flows.get(NodeType.MAIN)).guess();
    boolean expectsMore = terms.follows() || !due.isEmpty();
    return new Feed.Batch(
        flows,
        hasBacklog ? Feed.Supply.BACKLOG : expectsMore ? Feed.Supply.WAITING : Feed.Supply.SPENT);
  }

  private Outcome visit(Due next, long now, int most) {
    InputFile file = next.file();
    try {
      if (next.isAwaited()) {
        next.see(InputFile.of(file.path(), file.name()));
      }
      boolean isStill = next.isStill(now);
      return isStill || next.isWorthTrying() ? read(next, isStill, now, most) : Outcome.WAIT;
    } catch (TarnException e) {
      if (!(e.getCause() instanceof IOException || e.getCause() instanceof QueryException)
          || Files.exists(file.path())) {
        throw e;
      }
      missed(file.name());
      return Outcome.NOTHING;
    }
  }

  private Outcome read(Due next, boolean isStill, long now, int most) {
    InputFile file = next.file();
    feed.requireFormat(file);
    Mark mark = ledger.mark(file.name());
    Optional<Trail> trail = trail(file, mark);
    if (trail.isEmpty() && mark.gone()) {
      mark = Mark.START;
      trail = trail(file, mark);
    }
    if (trail.isEmpty()) {
      if (isStill || !terms.follows()) {
        throw rewritten(file, mark);
      }
      // Some programs add to a file by writing all of it again.
      next.stopped(Harvester.Stop.HALF_WRITTEN, mark.offset(), now);
      return Outcome.WAIT;
    }
    if (file.size() == mark.offset() && (mark.wasReadToItsEnd() || file.size() == 0)) {
      ledger.put(file.name(), mark.atEndOf(file));
      return Outcome.NOTHING;
    }
    boolean drains = terms.drains() && !terms.follows();
    Harvester.Progress progress =
        harvester.take(new Harvester.Errand(file, mark, trail.get(), isStill || drains), now, most);
    Mark after = progress.mark();
    bytesRead += after.offset() - mark.offset();
    ledger.put(file.name(), progress.stop() == Harvester.Stop.END ? after.atEndOf(file) : after);
    return switch (progress.stop()) {
      case END -> Outcome.NOTHING;
      case FULL -> Outcome.NEXT_STEP;
      // A run that does not follow waits for the line that it found unfinished, and for no other.
      case MID_LINE ->
          next.stopped(progress.stop(), after.offset(), now) || terms.follows()
              ? Outcome.WAIT
              : Outcome.NOTHING;
      case HALF_WRITTEN -> halfWritten(next, isStill, drains, now);
    };
  }

  private Optional<Trail> trail(InputFile file, Mark mark) {
    Optional<Trail> trail =
        Trail.resume(file, mark, trails.remove(file.name()), bench.session().cancellation());
    trail.ifPresent(found -> trails.put(file.name(), found));
    if (trails.size() > MOST_TRAILS) {
      trails.pollFirstEntry();
    }
    return trail;
  }

  private static TarnException rewritten(InputFile file, Mark mark) {
    return TarnException.failed(
        ("%s was %s after it had been read, and a watched file may only grow. Put it back as it"
                + " was and give new rows a new file, or start over with --reset.")
            .formatted(
                file.name(), file.size() < mark.offset() ? "truncated or rewritten" : "rewritten"));
  }

  private Outcome halfWritten(Due next, boolean isStill, boolean drains, long now) {
    String name = next.file().name();
    if (!isStill && terms.commits()) {
      next.stopped(Harvester.Stop.HALF_WRITTEN, 0, now);
      return Outcome.WAIT;
    }
    if (drains && terms.commits()) {
      throw TarnException.failed(
          name
              + " is cut off before its end. Let its writer finish, or remove it, and drain"
              + " again.");
    }
    bench.note(name + " is cut off before its end. It will be read once it is complete.");
    return Outcome.NOTHING;
  }

  @Override
  public boolean followsClock() {
    return watermarker.followsClock();
  }

  @Override
  public Saved save() {
    if (knowledgeFile.isEmpty() && knowledge.isFromRows()) {
      knowledgeFile = Jottings.keep(bench, knowledge.kept());
    }
    Ledger.Kept marks = ledger.save();
    return Saved.of(
        new Position(marks, knowledgeFile, watermarker.save()),
        Stream.concat(Stream.of(knowledgeFile), marks.volumes().stream().map(Ledger.Volume::file))
            .filter(name -> !name.isEmpty())
            .toList());
  }

  @Override
  public void committed() {
    if (!isNoted && !knowledgeFile.isEmpty()) {
      feed.hint().write(Jottings.text(knowledge.kept()));
      isNoted = true;
    }
  }

  @Override
  public Map<Gauge, Long> gauges() {
    double bytesAFile =
        due.values().stream()
            .limit(FILES_FOR_A_GUESS)
            .mapToLong(next -> next.file().size() - ledger.mark(next.file().name()).offset())
            .average()
            .orElse(0);
    double rowsAByte = (double) rowsRead / Math.max(1, bytesRead);
    return Map.of(Gauge.LAG_ROWS, Math.max(0, Math.round(bytesAFile * due.size() * rowsAByte)));
  }

  @Override
  public void close() {
    harvester.close();
  }
}
