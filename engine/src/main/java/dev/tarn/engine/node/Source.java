package dev.tarn.engine.node;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.problem.Cancellation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Rows from outside the lake, as planned. It holds no open resource, and may be opened often. */
public interface Source {
  /** The columns of each output. */
  Map<String, List<Column>> columns();

  /** Roughly how many rows the main output has, where DuckDB cannot tell from its query. */
  default OptionalLong estimatedRows() {
    return OptionalLong.empty();
  }

  /** A query that shows a person how an output is read. It is never run. */
  String explain(String port);

  /**
   * Starts reading for one run or preview.
   *
   * @param wanted the outputs that will be read
   */
  Reader open(Session session, Set<String> wanted);

  /**
   * What the rows come from, by content, so that the same input is not appended twice. It is asked
   * for only before an append, since it may read every byte.
   */
  Content content(Cancellation cancellation);

  /**
   * Digests of the parts of an input.
   *
   * @param digests a short digest, in letters and digits, by each part's name
   * @param growing whether parts can come and go under the same settings, as a glob's files do
   */
  record Content(Map<String, String> digests, boolean growing) {}

  /** Gives a source's rows step by step. A bounded source has exactly one step. */
  interface Reader extends AutoCloseable {
    /** The next rows, or empty at the end, which a run reaches before it commits. */
    Optional<Step> next();

    /** Asked when a query that read this source has failed. The session can be used again. */
    Diagnosis diagnose(QueryException failure);

    @Override
    default void close() {}
  }

  /**
   * The rows of one step.
   *
   * @param queries for each wanted output, a SELECT with exactly the planned columns. They are run
   *     in any order and perhaps not to their end; in a run each at most once, in a preview perhaps
   *     more.
   * @param counts the number of rows of those outputs for which it is known without reading
   */
  record Step(Map<String, String> queries, Map<String, Long> counts) {}

  /** What a source makes of a failed query. */
  sealed interface Diagnosis {
    /** The cause lies elsewhere. */
    record NotMine() implements Diagnosis {}

    /** The input is at fault; the message names the file, line and value. */
    record BadInput(String message) implements Diagnosis {}

    /**
     * Types guessed from the first rows did not hold. The source has put better ones in its {@link
     * Memory}, so the work is planned again and starts over.
     */
    record Relearned() implements Diagnosis {}
  }
}
