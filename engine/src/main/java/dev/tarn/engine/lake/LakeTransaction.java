package dev.tarn.engine.lake;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.FileImport;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.RowChange;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableDefinition;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.DoubleConsumer;

/**
 * Changes to several tables that take effect together, or not at all. Each sees those before it.
 * They go to the branch of the view that it began with, and from any other branch none reaches
 * main.
 */
public interface LakeTransaction extends AutoCloseable {
  /**
   * Writes a query's rows as data files, which no reader sees before the commit. A table may be
   * written more than once.
   *
   * @param query runs once, in the transaction's session. Its text appears unchanged in the
   *     statement sent to DuckDB, and a {@code QueryException} that it causes is passed on as it
   *     is.
   * @param summary extra entries for the snapshot's summary
   * @return the number of rows written
   */
  default long write(
      TableWrite write, List<Column> input, String query, Map<String, String> summary) {
    return write(write, input, query, summary, view().branch());
  }

  /**
   * As above, to any branch of the table. If the table lacks it, it starts from the transaction's
   * own, and a new table is on that branch alone.
   */
  long write(
      TableWrite write,
      List<Column> input,
      String query,
      Map<String, String> summary,
      String branch);

  /**
   * Writes a query's rows into an existing table, as {@link #write} does, but leaves its columns as
   * they are. Those of {@code input} are among them, by name.
   *
   * @return the number of rows written
   */
  long insert(Insertion insertion, List<Column> input, String query);

  /** Deletes, updates and inserts rows of an existing table. */
  RowChange.Outcome changeRows(RowChange change);

  /** Creates an empty table. One of that name is replaced, and keeps its history. */
  void create(TableDefinition definition);

  /**
   * Takes a table out of the catalog.
   *
   * @return the folder in which its files stay
   */
  Path drop(TableName table);

  /** Changes a table's definition, for all its branches. */
  void alter(TableName table, Alteration alteration);

  /** Gives a table a name that no other has. Its files stay where they are. */
  void rename(TableName table, TableName to);

  /** Moves a table's branches or tags. */
  void change(TableName table, RefChange change);

  /**
   * Merges one branch into another.
   *
   * @return an entry for each table that it has something to bring to
   * @throws TarnException naming the rows, if there is a conflict
   */
  List<TableMerge> merge(RefOperation.Merge merge);

  /**
   * Brings to a branch the changes from one snapshot to another: by moving it there if it is at the
   * first, and else as a merge does. The commit fails if the branch has moved meanwhile.
   *
   * @param base empty for the table's start
   * @param source what messages and summaries call {@code head}
   * @param key tells rows apart; empty for the table's own
   * @throws TarnException naming the rows, if there is a conflict
   */
  TableMerge bring(
      TableName table, OptionalLong base, String source, long head, String onto, List<String> key);

  /**
   * The tables that the transaction changes, as it leaves them, under a sentence of the caller's.
   * After the commit, it also has what puts their refs back.
   */
  RefOutcome outcome(String sentence);

  /** Gives a name to the table that a metadata file describes. No file of it is copied. */
  void register(TableName table, Path metadataFile);

  /** Appends Parquet files to an existing table, where they lie. */
  FileImport.Added addFiles(FileImport files);

  /**
   * Maintains an existing table. Files that it deletes go once the transaction has committed.
   *
   * @param summary extra entries for the summary of a snapshot that it makes
   * @param progress hears what share of the work is done, from 0 to 1
   */
  MaintenanceReport maintain(
      Maintenance request, Map<String, String> summary, DoubleConsumer progress);

  /**
   * Makes the tables of a moved or copied lake record where they now lie.
   *
   * @return those that did not
   */
  List<TableName> relocate();

  /** The whole lake with the changes so far. It does not show later ones. */
  LakeView view();

  /** A table that this transaction has written, as it would be after the commit. */
  TableScan staged(TableName table);

  /** Has the catalog keep a text under a name, in the same step as the tables' changes. */
  void note(String name, String text);

  /** Makes everything current in one step, and returns a change for each {@link #write}. */
  List<TableChange> commit();

  /** Deletes the files written, unless they were committed or may have been. */
  @Override
  void close();
}
