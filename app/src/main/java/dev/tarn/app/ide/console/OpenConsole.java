package dev.tarn.app.ide.console;

import dev.tarn.app.ide.preferences.StoredValues;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.project.ToolTab;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.task.Activity;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.app.ide.task.Renewal;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.query.KeptResult;
import dev.tarn.engine.query.Lexicon;
import dev.tarn.engine.query.ScriptCheck.Mistake;
import dev.tarn.engine.sql.ScriptText;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * The SQL console of a project: its text, its mistakes and its last run. Use it from the UI thread.
 */
public final class OpenConsole implements ToolTab {
  /** A project has one console. */
  public static final String KEY = "sql";

  private static final Duration TYPING_PAUSE = Duration.ofMillis(400);
  private static final String TEXT = "text";

  private final OpenProject project;
  private final Services services;
  private final StoredValues store;
  private final QueryHistory history;
  private final Latest checking;
  private final Renewal learning;
  private final Subscription watch;
  private final ReadOnlyStringWrapper text = new ReadOnlyStringWrapper("");
  private final ObjectProperty<List<Mistake>> mistakes = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Optional<Activity>> activity =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<List<StatementOutcome>> outcomes =
      new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Optional<StatementOutcome>> shown =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<StreamTail.Seen>> stream =
      new SimpleObjectProperty<>(Optional.empty());
  private final AtomicReference<StreamTail.@Nullable Seen> unseen = new AtomicReference<>();
  private final StringProperty ranOn = new SimpleStringProperty("");
  private Runnable focus = () -> {};
  private Consumer<Span> reveal = _ -> {};
  private Lexicon lexicon = Lexicon.EMPTY;
  private Optional<Mistake> failure = Optional.empty();
  private boolean closed;

  private OpenConsole(OpenProject project) {
    this.project = project;
    this.services = project.services();
    Path folder = project.workspace().project().folder();
    Path file = services.folders().state(folder, "console");
    store = new StoredValues(file, services.disk(), services::report);
    history = new QueryHistory(services, services.folders().state(folder, "history"));
    checking = new Latest(services.background());
    learning = new Renewal(services.background());
    watch = project.lake().onChange(this::followLake);
    services
        .disk()
        .start(
            () -> StoredValues.read(file).getOrDefault(TEXT, ""),
            stored -> {
              text.set(stored + text.get());
              followLake();
            },
            services::report);
  }

  /** Goes to the project's console, which is opened if need be. */
  public static OpenConsole open(OpenProject project) {
    OpenConsole console = (OpenConsole) project.tabs().open(KEY, () -> new OpenConsole(project));
    console.focus.run();
    return console;
  }

  @Override
  public String key() {
    return KEY;
  }

  @Override
  public String title() {
    return "SQL";
  }

  @Override
  public String icon() {
    return "terminal";
  }

  @Override
  public ObservableValue<String> summary() {
    return project.lake().branch().map(branch -> "SQL console · on " + branch);
  }

  /** Adds a query for a table's rows to the text, and runs it. */
  public void query(TableName table) {
    // Behind the reading of the stored text.
    services
        .disk()
        .run(
            () -> {}, () -> run(append("SELECT * FROM " + SqlText.spell(table))), services::report);
  }

  /** Adds statements to the text, and runs none. */
  public void draft(String statements) {
    services
        .disk()
        .run(
            () -> {},
            () -> {
              var _ = append(statements);
            },
            services::report);
  }

  public ObservableValue<Boolean> running() {
    return activity.map(Optional::isPresent);
  }

  public void runAll() {
    run(new Span(0, text.get().length()));
  }

  public void cancel() {
    activity.get().ifPresent(Activity::cancel);
  }

  public ObservableValue<Boolean> canExport() {
    return shown.map(Optional::isPresent);
  }

  /** Asks where to write the result that is shown. */
  public void export() {
    shown
        .get()
        .flatMap(StatementOutcome::rows)
        .ifPresent(
            rows -> project.propose(ResultExport.request(project.workspace().project(), rows)));
  }

  public void clearHistory() {
    services
        .prompts()
        .ask(
            "Clear the SQL history?",
            "Tarn forgets "
                + Counts.of(history.entries().size(), "script")
                + " run in this project.",
            Choice.dangerous("Clear", history::clear));
  }

  /** A stream stops. Any other run goes on, and the status bar says how it ended. */
  @Override
  public void dispose() {
    closed = true;
    stream.get().ifPresent(_ -> cancel());
    watch.unsubscribe();
    checking.cancel();
    learning.cancel();
    show(List.of());
  }

  ReadOnlyStringProperty text() {
    return text.getReadOnlyProperty();
  }

  ObservableValue<List<Mistake>> mistakes() {
    return mistakes;
  }

  /** Those of the last run. */
  ObservableValue<List<StatementOutcome>> outcomes() {
    return outcomes;
  }

  /** The statement whose rows are in the grid. */
  ObjectProperty<Optional<StatementOutcome>> shown() {
    return shown;
  }

  /** The latest rows of the last stream of the run. */
  ObservableValue<Optional<StreamTail.Seen>> stream() {
    return stream;
  }

  /** The branch of the last run. */
  ObservableValue<String> ranOn() {
    return ranOn;
  }

  QueryHistory history() {
    return history;
  }

  Lexicon lexicon() {
    return lexicon;
  }

  /** Says how to go to the text, and to a part of it. */
  void setGuides(Runnable focus, Consumer<Span> reveal) {
    this.focus = focus;
    this.reveal = reveal;
  }

  void edit(String next) {
    failure = Optional.empty();
    text.set(next);
    store.write(next.isEmpty() ? Map.of() : Map.of(TEXT, next));
    check(TYPING_PAUSE);
  }

  /** Ends the text with these statements, apart from those before, and says where they stand. */
  Span append(String sql) {
    String added = terminated(sql.strip());
    String before = text.get().stripTrailing();
    boolean isThere = before.equals(added) || before.endsWith("\n\n" + added);
    String all = isThere ? before : before.isEmpty() ? added : terminated(before) + "\n\n" + added;
    edit(all + "\n");
    reveal.accept(new Span(all.length(), all.length()));
    return new Span(all.length() - added.length(), all.length());
  }

  /** Runs the selection, or if that is empty the statement at the caret. */
  void run(Span selection) {
    String whole = text.get();
    Optional<Span> part = new ScriptText(whole).toRun(selection);
    if (activity.get().isPresent()) {
      services.prompts().tell("The console is still running. Wait for it, or cancel it.");
    } else if (part.isEmpty()) {
      services.prompts().tell("There is no statement to run. Type one, such as SHOW TABLES.");
    } else {
      start(whole, part.get());
    }
  }

  private void start(String whole, Span part) {
    String script = part.of(whole);
    Workspace workspace = project.lake().workspace();
    String branch = project.lake().branch().get();
    stream.set(Optional.empty());
    services
        .activities()
        .start(
            "Running SQL",
            (cancellation, progress) ->
                ScriptRun.of(
                    workspace, script, cancellation, progress, seen -> grown(seen, branch)),
            started -> activity.set(Optional.of(started)),
            report -> {
              activity.set(Optional.empty());
              String message = report.outcomes().getLast().message();
              history.add(
                  new QueryHistory.Entry(
                      Instant.now(), branch, report.succeeded(), message, script.strip()));
              project.lake().refresh();
              if (!project.tabs().active().get().equals(Optional.of(this))) {
                services.prompts().tell("SQL: " + message);
              }
              ranOn.set(branch);
              show(report.outcomes());
              if (closed) {
                show(List.of());
              } else if (text.get().equals(whole)) {
                failure = report.mistake().map(mistake -> mistake.movedBy(part.start()));
                failure.ifPresent(mistake -> mistakes.set(List.of(mistake)));
                check(Duration.ZERO);
              }
            },
            unexpected -> {
              activity.set(Optional.empty());
              services.report(unexpected);
            });
  }

  /** On the run's thread. Of the states that come while the UI is busy, it sees only the last. */
  private void grown(StreamTail.Seen seen, String branch) {
    if (unseen.getAndSet(seen) == null) {
      services
          .background()
          .onUi(
              () -> {
                if (stream.get().isEmpty()) {
                  show(List.of());
                  ranOn.set(branch);
                }
                stream.set(Optional.ofNullable(unseen.getAndSet(null)));
                if (closed) {
                  cancel();
                }
              });
    }
  }

  private void show(List<StatementOutcome> next) {
    List<KeptResult> old = outcomes.get().stream().flatMap(one -> one.rows().stream()).toList();
    shown.set(next.reversed().stream().filter(one -> one.rows().isPresent()).findFirst());
    outcomes.set(next);
    services.background().run(() -> old.forEach(KeptResult::close), () -> {}, services::report);
  }

  private void followLake() {
    Workspace workspace = project.lake().workspace();
    learning.start(
        _ -> Lexicon.of(workspace.lake().view(), workspace.functions()),
        learnt -> lexicon = learnt,
        services::report);
    check(Duration.ZERO);
  }

  private void check(Duration pause) {
    String script = text.get();
    Workspace workspace = project.lake().workspace();
    checking.start(
        pause,
        cancellation -> workspace.check(script, cancellation),
        found -> {
          Stream<Mistake> others =
              found.stream()
                  .filter(mistake -> !isDone(mistake.statement().of(script)))
                  .filter(mistake -> failure.stream().noneMatch(mistake::overlaps));
          // Told even if they are as before, since the editor drops those of a statement it edits.
          mistakes.set(List.of());
          mistakes.set(Stream.concat(failure.stream(), others).toList());
        },
        services::report);
  }

  /** A definition that has been run would fail a second time, but is no mistake. */
  private boolean isDone(String statement) {
    return Stream.of("create", "alter", "drop").anyMatch(Sql.fold(statement)::startsWith)
        && history.hasRun(statement);
  }

  /** With a semicolon after the last statement, which may be followed by a comment. */
  private static String terminated(String script) {
    List<ScriptText.Part> parts = new ScriptText(script).parts();
    if (parts.isEmpty() || parts.getLast().isTerminated()) {
      return script;
    }
    int end = parts.getLast().span().end();
    return script.substring(0, end) + ";" + script.substring(end);
  }
}
