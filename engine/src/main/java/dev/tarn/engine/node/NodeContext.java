package dev.tarn.engine.node;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.FileFilter;
import dev.tarn.engine.table.Layout;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a node type may know while it plans one node. */
public interface NodeContext {
  String name();

  /** A setting that is required or has a default. */
  <T> T get(Setting<T> setting);

  /** A setting's value, else its default. */
  <T> Optional<T> find(Setting<T> setting);

  List<Input> inputs();

  default Input input() {
    return inputs().getFirst();
  }

  /** Whether any input is a stream. */
  default boolean streams() {
    return inputs().stream().anyMatch(input -> input.edge().isStream());
  }

  /**
   * The columns of a query over the node's inputs, which goes by their own columns alone. A mistake
   * in a setting's SQL is marked there.
   */
  List<Column> describe(String query);

  /**
   * What a query stands for. It may be in streaming SQL, and over streams it is kept up as
   * incrementally as its shape allows.
   */
  Operation compile(Setting<Fragment> query);

  /** Whether another node reads that output. */
  boolean isConnected(String port);

  /** The columns for which a source should guess no type, since they are stored as text. */
  Set<String> textColumns();

  /** The absolute path of the project's folder. */
  Path project();

  /** The project's time zone. */
  ZoneId zone();

  /** A session for looking at files. It is closed once planning ends. */
  Session session();

  /** The time that a setting spells, in the project's zone unless it has an offset. */
  default Optional<Instant> time(Setting<String> setting) {
    return find(setting)
        .map(
            text ->
                session()
                    .time(text)
                    .orElseThrow(
                        () ->
                            mistake(
                                setting,
                                "\""
                                    + text
                                    + "\" is not a time. Write it like 2026-03-01 08:00:00.")));
  }

  /** What node types have learnt earlier, such as a file's layout. */
  Memory memory();

  /** The arrangement of rows that a compaction's strategy and order stand for. */
  Layout layout(Setting<String> strategy, Setting<String> order);

  /** The files that a condition on a table's rows chooses; without one, all. */
  FileFilter fileFilter(Setting<String> condition);

  /** Reports a doubt that does not stop the run. */
  void warn(Setting<?> setting, String message);

  /** An exception to throw that marks {@code setting} as the cause. */
  TarnException mistake(Setting<?> setting, String message);

  /** The same for a setting within {@code chosen}. */
  TarnException mistake(Chosen chosen, Setting<?> setting, String message);

  /** The lake table that a setting names, for a source that follows it. */
  Followed follow(Setting<TableName> setting);

  /** Lets the node's SQL read the lake table that a setting names, as if it were an input. */
  Input table(Chosen chosen, Setting<TableName> setting);
}
