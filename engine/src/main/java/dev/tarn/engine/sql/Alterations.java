package dev.tarn.engine.sql;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.grammar.TarnSqlParser;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.TableName;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Reads what follows ALTER TABLE and the table's name. */
final class Alterations {
  private static final Map<String, ChronoUnit> UNITS =
      Map.of("day", ChronoUnit.DAYS, "hour", ChronoUnit.HOURS, "minute", ChronoUnit.MINUTES);

  private final List<Located<Alteration>> steps = new ArrayList<>();

  private Alterations() {}

  static List<Located<Alteration>> read(TarnSqlParser.AlterationContext alteration) {
    Alterations reader = new Alterations();
    reader.visit(alteration);
    return reader.steps;
  }

  static Statement ref(Span span, Located<TableName> table, TarnSqlParser.RefActionContext action) {
    Located<String> name = Names.located(action.name());
    boolean isBranch = action.BRANCH() != null;
    if (action.DROP() != null) {
      return new Statement.DropRef(span, table, name, isBranch, action.EXISTS() == null);
    }
    if (!isBranch && action.RETENTION() != null) {
      throw new SqlMistake(
          "A tag keeps one snapshot. Only a branch has SNAPSHOT RETENTION.",
          SqlLexer.span(action.RETENTION().getSymbol()));
    }
    RefChange.Retention retention =
        new RefChange.Retention(
            Optional.ofNullable(action.refAge).map(Alterations::age),
            Optional.ofNullable(action.count).map(Alterations::count),
            Optional.ofNullable(action.snapshotAge).map(Alterations::age));
    OptionalLong snapshot =
        action.id == null ? OptionalLong.empty() : OptionalLong.of(Definitions.whole(action.id));
    return new Statement.PutRef(
        span,
        table,
        name.span(),
        new RefChange.Put(name.value(), isBranch, snapshot, retention),
        Definitions.ifExists(action),
        action.CREATE() == null);
  }

  private static Duration age(TarnSqlParser.AgeContext age) {
    String word = Sql.fold(age.UNIT().getText());
    ChronoUnit unit = UNITS.get(word.endsWith("s") ? word.substring(0, word.length() - 1) : word);
    if (unit == null) {
      throw new SqlMistake("Give this time in DAYS, HOURS or MINUTES.", Grammar.span(age));
    }
    return Duration.of(count(age.getStart()), unit);
  }

  private static int count(Token number) {
    long count = Definitions.whole(number);
    if (count < 1 || count > Integer.MAX_VALUE) {
      throw new SqlMistake(
          "Write a number from 1 to " + Integer.MAX_VALUE + ".", SqlLexer.span(number));
    }
    return (int) count;
  }

  private void visit(TarnSqlParser.AlterationContext alteration) {
    switch (alteration) {
      case TarnSqlParser.AddColumnsContext add ->
          add.newColumns().newColumn().forEach(this::addColumn);
      case TarnSqlParser.DropColumnsContext drop ->
          drop.paths().path().forEach(path -> change(path, new Alteration.Drop()));
      case TarnSqlParser.RenameColumnContext rename ->
          change(rename.path(), new Alteration.Rename(Names.of(rename.name())));
      case TarnSqlParser.AlterColumnContext alter ->
          alter.columnChange().forEach(change -> change(alter.path(), columnChange(change)));
      case TarnSqlParser.RepartitionContext by ->
          add(
              by,
              new Alteration.Repartition(
                  Optional.ofNullable(by.dropped).map(Definitions::transform),
                  Optional.ofNullable(by.added).map(Definitions::transform),
                  Optional.ofNullable(by.name()).map(Names::of)));
      case TarnSqlParser.WriteOrderContext write -> order(write);
      case TarnSqlParser.SetPropertiesContext set ->
          add(
              set.properties(),
              new Alteration.Configure(Definitions.properties(set.properties()), Set.of()));
      default ->
          alteration
              .getRuleContexts(TarnSqlParser.PropertyKeyContext.class)
              .forEach(
                  key ->
                      add(key, new Alteration.Configure(Map.of(), Set.of(Definitions.key(key)))));
    }
  }

  private void addColumn(TarnSqlParser.NewColumnContext column) {
    List<String> path = Names.of(column.path());
    add(
        column.path(),
        new Alteration.AddColumn(
            path.subList(0, path.size() - 1),
            Definitions.field(path.getLast(), column.fieldBody())));
    if (column.position() != null) {
      add(column.position(), new Alteration.OfColumn(path, move(column.position())));
    }
  }

  private static Alteration.ColumnChange columnChange(TarnSqlParser.ColumnChangeContext change) {
    if (change.dataType() != null) {
      return new Alteration.Widen(Definitions.type(change.dataType()));
    }
    if (change.STRING() != null) {
      return new Alteration.Comment(Names.string(change.STRING().getSymbol()));
    }
    return change.position() == null
        ? new Alteration.Require(change.SET() != null)
        : move(change.position());
  }

  private static Alteration.Move move(TarnSqlParser.PositionContext position) {
    return new Alteration.Move(Optional.ofNullable(position.name()).map(Names::of));
  }

  private void order(TarnSqlParser.WriteOrderContext write) {
    TarnSqlParser.OrderingContext ordering = write.ordering();
    add(
        write,
        new Alteration.Order(
            ordering == null
                ? List.of()
                : ordering.sortKey().stream().map(Alterations::sortKey).toList()));
    // It tells engines with many writers how to share out the rows.
    String distribution =
        write.DISTRIBUTED() != null
            ? "hash"
            : ordering == null || ordering.LOCALLY() != null ? "none" : "range";
    add(write, new Alteration.Configure(Map.of("write.distribution-mode", distribution), Set.of()));
  }

  static Alteration.SortKey sortKey(TarnSqlParser.SortKeyContext key) {
    boolean descending = key.DESC() != null;
    return new Alteration.SortKey(
        Definitions.transform(key.transform()),
        descending,
        key.NULLS() == null ? !descending : key.FIRST() != null);
  }

  private void change(TarnSqlParser.PathContext column, Alteration.ColumnChange change) {
    add(column, new Alteration.OfColumn(Names.of(column), change));
  }

  private void add(ParserRuleContext place, Alteration alteration) {
    steps.add(new Located<>(alteration, Grammar.span(place)));
  }
}
