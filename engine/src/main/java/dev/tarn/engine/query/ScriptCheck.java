package dev.tarn.engine.query;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.ScriptText;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the mistakes in a script without running it: no row is read and no file written. A
 * statement may be run alone or after those before it, so it is wrong only if it is wrong both
 * ways.
 */
public final class ScriptCheck {
  private static final int MOST_MISTAKES = 50;

  private final String text;
  private final Path folder;
  private final Lake lake;
  private final Session session;
  private final Optional<Script.Streams> streams;

  /** The branches, tags and tables that statements so far would make, and that cannot be staged. */
  private final Set<String> promised = new HashSet<>();

  /** What is wrong with a statement, and the part of the script at fault. */
  public record Mistake(Span statement, Span span, String message) {
    /** The same, in a text that has so many more characters before it. */
    public Mistake movedBy(int characters) {
      return new Mistake(
          new Span(statement.start() + characters, statement.end() + characters),
          new Span(span.start() + characters, span.end() + characters),
          message);
    }

    public boolean overlaps(Mistake other) {
      return statement.start() < other.statement.end() && other.statement.start() < statement.end();
    }
  }

  /** Paths of files in {@code text} start at {@code folder}. */
  public ScriptCheck(
      String text, Path folder, Lake lake, Optional<Script.Streams> streams, Session session) {
    this.streams = streams;
    this.text = text;
    this.folder = folder;
    this.lake = lake;
    this.session = session;
  }

  /** The first mistake of each statement, in order. */
  public List<Mistake> mistakes() {
    LakeView view = lake.view();
    try (Rehearsal rehearsal = new Rehearsal(folder, session, () -> lake.begin(view, session))) {
      return mistakes(rehearsal, view);
    }
  }

  private List<Mistake> mistakes(Rehearsal rehearsal, LakeView view) {
    ScriptText script = new ScriptText(text);
    List<Mistake> found = new ArrayList<>();
    // A stream is planned against the lake as it is, without the tables that the script defines.
    boolean defines = false;
    for (ScriptText.Part part : script.parts()) {
      session.cancellation().check();
      Span whole = part.span();
      List<String> words = part.words().stream().map(script::folded).toList();
      try {
        Statement statement = Statement.parse(whole.of(text)).getFirst();
        if (statement instanceof Statement.Query query
            && streams.filter(it -> it.takes(query.query())).isPresent()) {
          if (!defines) {
            streams.get().check(query.query());
          }
        } else if (!computesVersion(words)) {
          rehearsal
              .check(statement)
              .filter(failure -> !isPromised(failure.getMessage()))
              .ifPresent(
                  failure -> found.add(mistake(whole, Optional.of(failure.span()), failure)));
        } else if (statement instanceof Statement.CreateTable create) {
          promised.add(create.definition().table().toString());
        }
        promise(statement, view);
        defines |= StatementCheck.defines(statement);
      } catch (SqlMistake e) {
        found.add(mistake(whole, e.span(), e));
      }
      if (found.size() == MOST_MISTAKES) {
        break;
      }
    }
    if (found.isEmpty()) {
      try {
        Script.transactions(Statement.parse(text));
      } catch (SqlMistake e) {
        e.span().ifPresent(span -> found.add(new Mistake(span, span, e.getMessage())));
      }
    }
    return found;
  }

  /** Whether a query would have to run to tell which version of a table is meant. */
  private static boolean computesVersion(List<String> words) {
    return IntStream.range(1, words.size())
        .mapToObj(i -> words.get(i - 1) + " " + words.get(i))
        .dropWhile(pair -> !pair.equals("as of") && !pair.matches("table_\\w+ \\("))
        .anyMatch(Set.of("( select", "( from", "( with")::contains);
  }

  private void promise(Statement statement, LakeView view) {
    if (statement instanceof Statement.PutRef put) {
      promised.add(Sql.fold(put.ref().name()));
    } else if (statement instanceof Statement.Call call
        && StatementCheck.MAKE_NAMES.contains(call.procedure().value())) {
      call.arguments().stream()
          .flatMap(argument -> StatementCheck.literal(argument.value()).stream())
          .map(Sql::fold)
          .filter(
              name -> view.allTables().stream().noneMatch(table -> table.toString().equals(name)))
          .forEach(promised::add);
    }
  }

  private boolean isPromised(String message) {
    return Stream.of(Sql.fold(message).split("[.,]?(\\s|$)|[\"']")).anyMatch(promised::contains);
  }

  private static Mistake mistake(Span statement, Optional<Span> within, TarnException failure) {
    Span alone = new Span(0, statement.end() - statement.start());
    return new Mistake(alone, within.orElse(alone), failure.getMessage())
        .movedBy(statement.start());
  }
}
