package dev.tarn.engine.query;

import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.BoundSql;
import dev.tarn.engine.sql.Fragment;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.Scope;
import dev.tarn.engine.sql.SqlBinder;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.StreamText;
import dev.tarn.engine.sql.Target;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** One statement as it runs: its transaction, the lake as it sees it, and whom to blame. */
final class Step {
  private static final Set<String> NEVER_RAN = Set.of("Binder", "Catalog", "Parser");

  private static final String NO_STREAMS =
      "Streaming SQL is a statement of its own. To keep a table current, use a sql node and a"
          + " write-table node.";

  private final Span span;
  private final Path folder;
  private final Session session;
  private final LakeTransaction transaction;
  private final Optional<Audits> audits;
  private final LakeView view;
  private final SqlBinder binder;
  private final Map<BoundSql, Fragment> bound = new LinkedHashMap<>();

  Step(
      Span span,
      Path folder,
      Session session,
      LakeTransaction transaction,
      Optional<Audits> audits) {
    this.audits = audits;
    this.span = span;
    this.folder = folder;
    this.session = session;
    this.transaction = transaction;
    this.view = transaction.view();
    this.binder = new SqlBinder(new Scope.Console(folder), session, view, view::tables);
  }

  /** Where relative paths start. */
  Path folder() {
    return folder;
  }

  /** The local file or folder that a user's text names. */
  Path path(String text) {
    String local = text.replaceFirst("^file:(//)?(?=/)", "");
    try {
      if (!local.contains("://")) {
        return folder.resolve(local).toAbsolutePath().normalize();
      }
    } catch (InvalidPathException e) {
      throw TarnException.invalid(text + " is not a path: " + e.getReason() + ".");
    }
    throw TarnException.invalid(text + " is not a local path. Download it, and name the copy.");
  }

  Audits audits() {
    return audits.orElseThrow(
        () ->
            TarnException.invalid(
                "Procedures on staged runs take effect on their own. Call this outside BEGIN ..."
                    + " COMMIT."));
  }

  Session session() {
    return session;
  }

  LakeTransaction transaction() {
    return transaction;
  }

  /** The lake as it was before this statement, with the transaction's earlier changes. */
  LakeView view() {
    return view;
  }

  /** Binds a part of the statement. If DuckDB later blames its text, the error is marked there. */
  BoundSql bind(Fragment fragment, Syntax syntax) {
    try {
      BoundSql sql = binder.bind(fragment.sql(), syntax);
      bound.put(sql, fragment);
      return sql;
    } catch (SqlMistake e) {
      throw new SqlMistake(
          e.getMessage() + (StreamText.isStreaming(fragment.sql()) ? " " + NO_STREAMS : ""),
          within(e.span().map(fragment::inScript).or(() -> Optional.of(fragment.span()))));
    }
  }

  /** A query of the statement, ready to run. As a subquery its columns get distinct names. */
  String query(Fragment fragment) {
    return "SELECT * FROM (" + bind(fragment, Syntax.QUERY).standalone() + ")";
  }

  /** The snapshot of {@code table} that the SQL bound so far reads, if it reads one. */
  OptionalLong snapshotRead(TableName table) {
    return bound.keySet().stream()
        .flatMap(sql -> sql.tables().stream())
        .filter(read -> read.table().equals(table))
        .flatMapToLong(read -> read.scan().snapshot().stream())
        .findFirst();
  }

  /** A table that the statement names, which must exist on some branch. */
  TableInfo describe(Located<TableName> table) {
    if (!view.allTables().contains(table.value())) {
      at(table.span(), () -> view.scan(table.value(), TableVersion.CURRENT));
    }
    return view.describe(table.value()).orElseThrow();
  }

  /** The columns of the table and branch that the statement writes. */
  List<Column> columns(Target target) {
    return at(target.span(), () -> view.scan(target.table(), target.version())).columns();
  }

  /** Does something, and marks {@code part} of the script if it is refused as invalid. */
  static <T> T at(Span part, Supplier<T> work) {
    try {
      return work.get();
    } catch (TarnException e) {
      throw e.kind() == TarnException.Kind.INVALID && !(e instanceof SqlMistake)
          ? new SqlMistake(e.getMessage(), part)
          : e;
    }
  }

  /** The error to show for one that stopped the statement. */
  TarnException blame(TarnException failure) {
    TarnException explained =
        failure instanceof QueryException e ? view.explain(e, session) : failure;
    return !explained.equals(failure) || failure.kind() == TarnException.Kind.CANCELLED
        ? explained
        : locate(failure);
  }

  /** A failure with the part of the script at fault. */
  Script.Failure locate(TarnException failure) {
    if (bound.values().stream().anyMatch(part -> StreamText.isStreaming(part.sql()))
        && failure instanceof QueryException refused
        && NEVER_RAN.contains(refused.type())) {
      return new Script.Failure(
          TarnException.Kind.INVALID, refused.summary() + " " + NO_STREAMS, span, failure);
    }
    return switch (failure) {
      case SqlMistake e -> new Script.Failure(e.kind(), e.getMessage(), within(e.span()), e);
      case QueryException e -> locateQuery(e);
      default -> new Script.Failure(failure.kind(), failure.getMessage(), span, failure);
    };
  }

  private Script.Failure locateQuery(QueryException failure) {
    return new Script.Failure(
        NEVER_RAN.contains(failure.type()) ? TarnException.Kind.INVALID : TarnException.Kind.FAILED,
        failure.summary(),
        within(
            bound.entrySet().stream()
                .flatMap(
                    part -> part.getKey().blamed(failure).map(part.getValue()::inScript).stream())
                .findFirst()),
        failure);
  }

  private Span within(Optional<Span> part) {
    return part.filter(found -> found.start() >= span.start()).orElse(span);
  }
}
