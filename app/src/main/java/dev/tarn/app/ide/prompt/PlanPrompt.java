package dev.tarn.app.ide.prompt;

import dev.tarn.app.ide.task.Activities;
import dev.tarn.app.ide.task.Activity;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.task.Latest;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * Shows what an action would do, anew whenever a field changes, and does it once confirmed. Only a
 * plan for the fields as they stand can be confirmed.
 */
public final class PlanPrompt implements Prompt {
  private static final Duration TYPING_PAUSE = Duration.ofMillis(200);

  /**
   * What is asked.
   *
   * @param verb labels the button that confirms
   * @param dangerous whether it destroys something, so that Enter in a field does not confirm it
   * @param planner runs off the UI thread, once all required fields are filled, and changes
   *     nothing. It refuses by throwing a {@link TarnException}.
   */
  public record Request(
      String title,
      String message,
      List<Entry> entries,
      String verb,
      boolean dangerous,
      BiFunction<Answers, Cancellation, Proposal> planner) {}

  private final Request request;
  private final Prompts prompts;
  private final Activities activities;
  private final Background background;
  private final Latest planning;
  private final Consumer<Answers> after;
  private final Map<String, StringProperty> texts = new LinkedHashMap<>();
  private final ReadOnlyObjectWrapper<Answers> answers =
      new ReadOnlyObjectWrapper<>(new Answers(Map.of()));
  private final ReadOnlyObjectWrapper<Optional<Proposal>> proposal =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyBooleanWrapper outdated = new ReadOnlyBooleanWrapper();
  private final ReadOnlyObjectWrapper<Optional<Activity>> activity =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyStringWrapper error = new ReadOnlyStringWrapper("");
  private boolean confirmsWhenReady;
  private boolean closed;

  /** {@code after} runs on the UI thread once the work has succeeded. */
  public PlanPrompt(
      Request request,
      Prompts prompts,
      Activities activities,
      Background background,
      Consumer<Answers> after) {
    this.request = request;
    this.prompts = prompts;
    this.activities = activities;
    this.background = background;
    this.planning = new Latest(background);
    this.after = after;
    for (Entry entry : request.entries()) {
      StringProperty text = new SimpleStringProperty(entry.proposal());
      text.addListener(
          (_, _, _) -> {
            error.set("");
            plan(TYPING_PAUSE);
          });
      texts.put(entry.label(), text);
    }
    plan(Duration.ZERO);
  }

  @Override
  public String title() {
    return request.title();
  }

  @Override
  public String message() {
    return request.message();
  }

  /** The text of the field with that label. */
  public StringProperty text(String label) {
    return Objects.requireNonNull(texts.get(label), label);
  }

  /** The newest plan. It is empty until the required fields are filled. */
  public ReadOnlyObjectProperty<Optional<Proposal>> proposal() {
    return proposal.getReadOnlyProperty();
  }

  /** Why the work failed. */
  public ReadOnlyStringProperty error() {
    return error.getReadOnlyProperty();
  }

  /** Does what the plan says. Unless that is dangerous, a plan that is on its way is waited for. */
  public void confirm() {
    if (outdated.get()) {
      confirmsWhenReady = !request.dangerous();
    } else if (activity.get().isEmpty()) {
      proposal.get().flatMap(Proposal::work).ifPresent(this::start);
    }
  }

  /** Stops the work if it is running, and else closes the dialog. */
  public void cancel() {
    activity.get().ifPresentOrElse(Activity::cancel, () -> prompts.withdraw(this));
  }

  Request request() {
    return request;
  }

  Background background() {
    return background;
  }

  ReadOnlyObjectProperty<Answers> answers() {
    return answers.getReadOnlyProperty();
  }

  /** Whether a newer plan is on its way. */
  ReadOnlyBooleanProperty outdated() {
    return outdated.getReadOnlyProperty();
  }

  ReadOnlyObjectProperty<Optional<Activity>> activity() {
    return activity.getReadOnlyProperty();
  }

  /** Work that is running goes on, in the status bar. */
  void close() {
    closed = true;
    planning.cancel();
  }

  private void plan(Duration pause) {
    Map<String, String> typed = new HashMap<>();
    texts.forEach((label, text) -> typed.put(label, text.get().strip()));
    Answers all = new Answers(Map.copyOf(typed));
    List<Entry> shown = request.entries().stream().filter(e -> e.wanted().test(all)).toList();
    Answers given = new Answers(shown.stream().collect(Collectors.toMap(Entry::label, all::text)));
    answers.set(given);
    confirmsWhenReady = false;
    if (shown.stream().anyMatch(entry -> entry.required() && given.find(entry).isEmpty())) {
      planning.cancel();
      show(Optional.empty());
      return;
    }
    outdated.set(true);
    planning.start(
        pause,
        cancellation -> request.planner().apply(given, cancellation),
        planned -> show(Optional.of(planned)),
        failure -> show(Optional.of(Proposal.refused(failure.getMessage()))));
  }

  private void show(Optional<Proposal> next) {
    proposal.set(next);
    outdated.set(false);
    if (confirmsWhenReady) {
      confirmsWhenReady = false;
      confirm();
    }
  }

  private void start(Activity.Work<String> work) {
    Answers given = answers.get();
    error.set("");
    activities.start(
        title(),
        work,
        started -> activity.set(Optional.of(started)),
        sentence -> {
          prompts.withdraw(this);
          prompts.tell(sentence);
          after.accept(given);
        },
        this::fail);
  }

  private void fail(TarnException failure) {
    activity.set(Optional.empty());
    if (failure.kind() == TarnException.Kind.CANCELLED) {
      prompts.withdraw(this);
      prompts.tell(title() + ": cancelled.");
    } else if (closed) {
      prompts.ask(title() + " failed", failure.getMessage());
    } else {
      error.set(failure.getMessage());
      plan(Duration.ZERO);
    }
  }
}
