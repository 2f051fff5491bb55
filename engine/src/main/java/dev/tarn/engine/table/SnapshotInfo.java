package dev.tarn.engine.table;

import java.time.Instant;
import java.util.Map;
import java.util.OptionalLong;

/**
 * One commit of a table.
 *
 * @param operation Iceberg's: append, overwrite, delete or replace
 * @param summary Iceberg's counts, such as {@code added-records} and {@code total-records}, and the
 *     {@code tarn.} keys that say where the commit came from
 */
public record SnapshotInfo(
    long id,
    OptionalLong parent,
    Instant committedAt,
    String operation,
    Map<String, String> summary) {
  /** The summary key for the id of the run that made the snapshot. */
  public static final String RUN = "tarn.run";

  /** The summary key for the name of that run's pipeline. */
  public static final String PIPELINE = "tarn.pipeline";

  /** The summary key for the name under which the lake keeps that pipeline's text. */
  public static final String PIPELINE_VERSION = "tarn.pipeline-version";

  /** The summary key for the rows that a DELETE, UPDATE or MERGE inserted. */
  public static final String INSERTED_ROWS = "tarn.inserted-rows";

  /** The summary key for the field ids, apart by commas, by which an upsert or a MERGE matched. */
  public static final String KEY = "tarn.key";

  /** The summary key for the rows that it updated. */
  public static final String UPDATED_ROWS = "tarn.updated-rows";

  /** The summary key for the rows that it deleted. */
  public static final String DELETED_ROWS = "tarn.deleted-rows";

  /**
   * The summary key for the checkpoint of a stream that made the snapshot: a series, a slash and a
   * number.
   */
  public static final String CHECKPOINT = "tarn.checkpoint";

  /** The summary key for the git commit that the project was on. */
  public static final String GIT_COMMIT = "tarn.git-commit";

  /**
   * The summary key of a snapshot that replaced all of its table's rows. Its value is the id of the
   * table's own snapshot that the new rows were computed from, or else empty.
   */
  public static final String ROWS_FROM = "tarn.rows-from";

  /** The summary key for an id that all the snapshots of one transaction share, in any table. */
  public static final String COMMIT = "tarn.commit";

  /** The summary key for the snapshot up to which a merge brought another branch's changes. */
  public static final String MERGED_FROM = "tarn.merged-from";

  /** The summary key for the name of that branch. */
  public static final String MERGED_BRANCH = "tarn.merged-branch";

  /** Iceberg's summary key for the snapshot that a cherry-pick or a merge repeated. */
  public static final String PICKED_FROM = "source-snapshot-id";

  /** The summary key for the head that main had before its table was replaced. */
  public static final String REPLACES = "tarn.replaces";

  /** A count from the summary, which leaves out those that are zero. */
  public long count(String key) {
    return Long.parseLong(summary.getOrDefault(key, "0"));
  }
}
