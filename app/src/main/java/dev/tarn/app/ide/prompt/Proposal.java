package dev.tarn.app.ide.prompt;

import dev.tarn.app.ide.task.Activity;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link PlanPrompt} would do.
 *
 * @param summary in a sentence or two; empty if the fields say it all
 * @param facts names with a value each
 * @param work does it, and returns a sentence on what it did; empty if there is nothing to confirm
 */
public record Proposal(
    Notice.Tone tone,
    String summary,
    List<Map.Entry<String, String>> facts,
    List<Listing> listings,
    Optional<Activity.Work<String>> work) {

  /** Rows to show under a title, such as those in conflict. */
  public record Listing(String title, Rows rows) {
    /** Rows of text. */
    public static Listing of(String title, List<String> headings, Stream<List<String>> lines) {
      List<Column> columns =
          headings.stream().map(name -> new Column(name, DataType.Simple.VARCHAR)).toList();
      return new Listing(
          title,
          new Rows(columns, lines.<List<@Nullable String>>map(ArrayList::new).toList(), false));
    }
  }

  public static Proposal of(String summary, Activity.Work<String> work) {
    return new Proposal(Notice.Tone.INFO, summary, List.of(), List.of(), Optional.of(work));
  }

  /** Says why there is nothing to do. */
  public static Proposal nothing(String reason) {
    return new Proposal(Notice.Tone.SUCCESS, reason, List.of(), List.of(), Optional.empty());
  }

  /** Says why it cannot be done. */
  public static Proposal refused(String reason) {
    return new Proposal(Notice.Tone.ERROR, reason, List.of(), List.of(), Optional.empty());
  }

  public Proposal warning() {
    return new Proposal(Notice.Tone.WARNING, summary, facts, listings, work);
  }

  public Proposal withFacts(List<Map.Entry<String, String>> others) {
    return new Proposal(tone, summary, others, listings, work);
  }

  public Proposal withListings(List<Listing> others) {
    return new Proposal(tone, summary, facts, others, work);
  }
}
