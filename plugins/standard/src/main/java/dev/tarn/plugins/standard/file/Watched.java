package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Memory;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.EventTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Files to watch, as planned.
 *
 * @param pattern the path as the user gave it
 * @param required the format that every file's ending must stand for, unless a setting names one
 * @param keepsGoing whether bad rows are passed over, because something takes the rejects
 */
record Watched(
    String identity,
    String node,
    String pattern,
    Glob glob,
    Optional<FileFormat> required,
    EventTime time,
    Guess guess,
    boolean keepsGoing,
    Hint hint,
    Memory memory)
    implements Feed {
  /**
   * What planning made of the files.
   *
   * @param sample the files that were looked at
   * @param blank what the settings alone say
   * @param base what was kept earlier and taken to be true, or empty
   * @param knowledge that, with what the sample adds
   * @param shown the same, or a hastier guess if there are no whole rows to go by
   */
  record Guess(
      List<InputFile> sample, Knowledge blank, String base, Knowledge knowledge, Knowledge shown) {
    static Guess make(List<InputFile> sample, Knowledge blank, String base, Session session) {
      Knowledge known =
          (base.isEmpty() ? blank : blank.recall(base)).sampling(sample, false, session);
      return new Guess(
          sample,
          blank,
          base,
          known,
          known.isFromRows() ? known : known.sampling(sample, true, session));
    }
  }

  /** Names what one run has learnt, which its next plan goes by. All its plans share its token. */
  record Lesson(String identity, String node, Cancellation run) {}

  List<Column> columns() {
    return guess.shown().columns();
  }

  @Override
  public Map<String, Output> outputs() {
    return Map.of(
        NodeType.MAIN,
        new Output(columns(), Edge.APPEND_ONLY),
        ReadFile.REJECTS,
        new Output(Reject.COLUMNS, Edge.APPEND_ONLY));
  }

  @Override
  public String explain() {
    return "new rows of " + pattern;
  }

  @Override
  public Reader open(Workbench bench, Terms terms) {
    return new Watch(this, bench, terms);
  }

  /** The knowledge that a run starts with, given what its checkpoint has kept. */
  Knowledge resume(String kept, Session session) {
    Optional<Knowledge> learnt = memory.recall(lesson(session), Knowledge.class);
    Knowledge known =
        learnt.orElseGet(
            () ->
                kept.equals(guess.base())
                    ? guess.knowledge()
                    : Guess.make(guess.sample(), guess.blank(), kept, session).knowledge());
    if (known.isFromRows()) {
      adopt(known, session);
    }
    return known;
  }

  /** Has the run start over unless its plan has the columns that are now known. */
  void adopt(Knowledge known, Session session) {
    if (!known.columns().equals(columns())) {
      memory.remember(lesson(session), known);
      throw new Relearned("The rows of " + pattern + " need other columns than were planned.");
    }
  }

  private Lesson lesson(Session session) {
    return new Lesson(identity, node, session.cancellation());
  }

  void requireFormat(InputFile file) {
    if (required.isPresent() && !required.equals(FileFormat.byEnding(file.name()))) {
      throw TarnException.failed(
          FileFormat.differ(file.name(), "the " + required.get().id() + " files of " + pattern));
    }
  }
}
